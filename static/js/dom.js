/** Typed access to the page that the server rendered. */

/**
 * Returns the element with this id, which the template must provide.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`The page has no ${type.name} #${id}.`);
  return element;
}

/**
 * Creates an element with these properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(selector: string, root?: ParentNode) => NodeListOf<HTMLElement>} */
export const selectAll = (selector, root = document) => root.querySelectorAll(selector);

/**
 * Sets an element's text. Equal text is left alone, so that a ticking clock causes no needless layout.
 * @type {(id: string, value: string | number) => void}
 */
export function setText(id, value) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== String(value)) element.textContent = String(value);
}

/**
 * Sets the text of every element that matches `selector`. Equal text is left alone.
 * @type {(selector: string, text: string) => void}
 */
export function setTexts(selector, text) {
  for (const element of selectAll(selector)) if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns every button marked `data-action="<action>"`. One action may be on the bar and in a dialog.
 * @type {(action: string) => NodeListOf<HTMLButtonElement>}
 */
export const buttonsFor = (action) => document.querySelectorAll(`button[data-action="${action}"]`);

/**
 * Calls each function when a button with its name in `data-action` is clicked.
 * @param {Record<string, (click: MouseEvent) => unknown>} actions
 */
export function bindActions(actions) {
  for (const [action, run] of Object.entries(actions)) {
    for (const button of buttonsFor(action)) button.addEventListener("click", run);
  }
}

/**
 * Returns what the view passed through `json_script`.
 * @returns {unknown}
 */
export const pageConfig = () => JSON.parse(byId("config", HTMLScriptElement).text);

export const prefersReducedMotion = () =>
  document.documentElement.dataset.speed === "off" || matchMedia("(prefers-reduced-motion: reduce)").matches;
