// The look of a page that the server made for nobody in particular. A classic script, so that it
// runs before the first paint.
try {
  const player = document.cookie.match(/(?:^|; )player=(\w+)/)?.[1];
  const stored = localStorage.getItem(`freecell.preferences${player ? `.${player}` : ""}`);
  const look = JSON.parse(stored ?? "{}");
  const { theme = "auto", felt = "green", large_print: largePrint = false, own_letters: ownLetters = false } = look;
  Object.assign(document.documentElement.dataset, { theme, felt, largePrint, ownLetters });
} catch {
  // Storage is blocked, or holds something else: the system's theme stands.
}
