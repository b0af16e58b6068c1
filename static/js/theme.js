// A guest's theme. A classic script, so that it runs before the first paint.
try {
  const { theme = "auto" } = JSON.parse(localStorage.getItem("freecell.preferences") ?? "{}");
  document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, or holds something else: the system's theme stands.
}
