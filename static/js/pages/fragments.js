/** Parts of a page that lie below its first screen, and are fetched only for a reader who scrolls. */

import { fetchPage } from "./pacing.js";

/** Puts what the address in `data-fragment` gives at the start of its element, shortly before that comes into view. */
export function loadFragments() {
  const load = async (/** @type {Element} */ element) => {
    observer.unobserve(element);
    const fragment = await fetchPage(String(element.getAttribute("data-fragment")));
    if (fragment) element.prepend(...fragment.body.children);
  };
  const observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => load(entry.target)),
    { rootMargin: "50%" },
  );
  for (const element of document.querySelectorAll("[data-fragment]")) observer.observe(element);
}
