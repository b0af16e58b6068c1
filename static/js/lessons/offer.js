/** The table's one offer of lessons to a guest, which the browser remembers. */

const KEY = "freecell.lessons-offered";

export function closeOffer() {
  document.getElementById("lessons-offer")?.remove();
  noteOffered();
}

/** Shows the page's offer, unless one has been answered. @returns {boolean} Whether it did. */
export function makeOffer() {
  const offer = document.getElementById("lessons-offer");
  if (!offer || wasOffered()) return false;
  offer.hidden = false;
  offer.querySelector("[data-decline]")?.addEventListener("click", closeOffer);
  return true;
}

export function noteOffered() {
  try {
    localStorage.setItem(KEY, "yes");
  } catch {
    // Storage is blocked or full.
  }
}

function wasOffered() {
  try {
    return localStorage.getItem(KEY) !== null;
  } catch {
    return true; // With storage blocked, it would come on every page.
  }
}
