/**
 * One kind of event, with a typed payload.
 * @template [T=void]
 */
export class Signal {
  /** @type {((payload: T) => void)[]} */
  #listeners = [];

  /** @param {(payload: T) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {T} payload */
  emit(payload) {
    for (const listener of this.#listeners) listener(payload);
  }
}
