// Lists what a reader with poor sight, or large text, could not read or press. Evaluated in the page.
() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (element) => `<${element.localName} class="${element.getAttribute("class") ?? ""}">`;
  const isHidden = (element) =>
    element && (getComputedStyle(element).clipPath !== "none" || isHidden(element.parentElement));
  const shown = [...root.querySelectorAll("*")].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".card, .skip-link") && !isHidden(element),
  );
  const scrolls = (element) =>
    element && (/auto|scroll/.test(getComputedStyle(element).overflowX) || scrolls(element.parentElement));
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (location.pathname.startsWith("/admin/")) return faults; // its sizes are Django's

  const range = new Range();
  for (const element of shown) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (texts.length && parseFloat(getComputedStyle(element).fontSize) < 14) {
      faults.push(`small text in ${name(element)} ${texts[0].data.trim()}`);
    }
    // A word of this length fits on a line, unless its box has been squeezed.
    for (const text of texts) {
      for (const { 0: word, index } of text.data.matchAll(/(?<!\S)[\p{L}\d]{2,9}(?![^\s.,:?])/gu)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(`"${word}" is broken`);
      }
    }
    if (!element.matches("button:not(.link), .button, summary, select, nav a")) continue;
    const { left, right, height } = element.getBoundingClientRect();
    const label = `${name(element)} ${element.textContent.trim().slice(0, 30)}`;
    if ((left < -1 || right > innerWidth + 1) && !scrolls(element.parentElement)) faults.push(`off the screen: ${label}`);
    // It may have a larger area for taps around it.
    if (height < 43.5 && !(parseFloat(getComputedStyle(element, "::after").height) >= 43.5)) faults.push(`a small target: ${label}`);
  }
  return [...new Set(faults)];
}
