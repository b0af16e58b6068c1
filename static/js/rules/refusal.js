/** What the rules forbid: the server's code for it, and its sentence for the player. */
export class Refusal extends Error {
  /**
   * @param {"illegal_move" | "run_too_long" | "not_allowed"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * The result of `action`, or the refusal that it threw.
 * @template T
 * @param {() => T} action
 * @returns {T | Refusal}
 */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
