/** The variant of a new game: the lists to choose it from, and the forms that send it unseen. */

/** @import {Preferences} from "./preferences.js" */

/** @param {Preferences} preferences */
export function bindVariantChoices(preferences) {
  function show() {
    const { variant } = preferences.values;
    for (const field of document.querySelectorAll("input[data-chosen]")) field.setAttribute("value", variant);
    for (const radio of document.querySelectorAll(".variant-choice input")) {
      if (!(radio instanceof HTMLInputElement) || radio.value !== variant) continue;
      radio.checked = true;
      const line = radio.nextElementSibling?.cloneNode(true);
      if (line) radio.closest("details")?.querySelector("summary .variant")?.replaceWith(line);
      // Beside a button that is far from the list, and would otherwise deal a surprise.
      const textContent = `With ${radio.nextElementSibling?.querySelector("strong")?.textContent?.replace(":", "")}`;
      Object.assign(document.getElementById("chosen-name") ?? {}, { textContent, hidden: variant === "8x4" });
    }
  }

  // The arrow keys click a radio button too, and then the list has to stay open.
  let isByPointer = false;
  document.addEventListener("pointerdown", () => (isByPointer = true));
  document.addEventListener("keydown", () => (isByPointer = false));
  document.addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest("[data-remember]");
    if (!choice) return;
    preferences.update({ variant: String(choice.getAttribute("value")) });
    if (isByPointer && choice.matches("input")) choice.closest("details")?.removeAttribute("open");
  });
  preferences.changed.listen(show);
  show();
}
