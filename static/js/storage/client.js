/** A game's client: the controller that plays it, the connection that sends it, and the storage that saves it. */

/** @import {State} from "../play/protocol.js" */
/** @import {StoredGame} from "./database.js" */
import { gettext, ngettext } from "../i18n.js";
import { Connection } from "../play/connection.js";
import { Controller } from "../play/controller.js";
import { isOver } from "../play/game.js";
import { countMoves } from "../play/protocol.js";
import { apiSend, isReachable, tryFetch, withSessionLock } from "../site.js";
import { sleep } from "../time.js";
import { isMine, unsentMoves } from "./database.js";
import { GameStorage, isHeld } from "./game-storage.js";
import { titleOf } from "./titles.js";

/** @typedef {{controller: Controller, connection: GameConnection, storage: GameStorage}} GameClient */

const MAX_OFFLINE_MS = 365 * 24 * 3600 * 1000;
const NOT_YOURS = [403, 404, 409];
const REFUSED_FOR_GOOD = [400, 409, 413];
const RETRY_MS = 3000;

/**
 * Wires up a client. Nothing is stored until its storage has claimed the game, nor sent until it connects.
 * @type {(game: Omit<StoredGame, "holder" | "keptAt">, state: State) => GameClient}
 */
export function createClient(game, state) {
  const storage = new GameStorage(game);
  const connection = new GameConnection(storage);
  const controller = new Controller(state, connection);
  storage.follow(controller);
  storage.displaced.listen(() => connection.stop("taken-over"));
  return { controller, connection, storage };
}

/** The playing socket of a stored game. A game that was dealt offline is uploaded whole first. */
export class GameConnection extends Connection {
  #storage;
  #id;
  #hasConnected = false;
  /** Whether the site serves this game's page but has never let its socket in, as behind a wrong proxy. */
  isSocketBlocked = false;

  /** @param {GameStorage} storage */
  constructor(storage) {
    super("", { whileHidden: () => countMoves(storage.game.memory.unanswered) > 0 });
    this.#storage = storage;
    this.#id = storage.game.id;
    this.statusChanged.listen((status) => {
      if (status === "online") [this.#hasConnected, this.isSocketBlocked] = [true, false];
    });
  }

  /** @override */
  open() {
    this.#id ||= this.#storage.game.id;
    if (!isMine(this.#storage.game)) return this.stop("signed-out");
    if (!this.#id) return void this.#upload();
    this.path = `games/${this.#id}`;
    return super.open();
  }

  /** Returns whether the site would show its own table for the game: null if it does not answer. */
  async hasTable() {
    const response = await tryFetch(`/games/${this.#id}/`, { method: "HEAD", redirect: "manual" });
    if (response?.type === "opaqueredirect" || NOT_YOURS.includes(response?.status ?? 0)) return false;
    return response?.ok || null;
  }

  /** @override */
  retryLater() {
    super.retryLater();
    // A browser is not told why a socket was refused, so now and then the site is asked.
    if (this.#id && this.failures % 3 === 0) this.#stopIfGone();
  }

  /** Stops for good if the game has been deleted, or its player has signed out. */
  async #stopIfGone() {
    const hasTable = await this.hasTable();
    this.isSocketBlocked = Boolean(hasTable) && !this.#hasConnected;
    if (hasTable !== false || this.hasStopped) return;
    if (isMine(this.#storage.game)) this.giveUp(gettext("The game has been deleted, or is no longer yours."));
    else this.stop("signed-out");
  }

  /** Posts a game that was dealt offline, and then opens its socket. */
  async #upload() {
    this.setStatus("connecting");
    const send = async () => ((await isReachable()) ? apiSend("POST", "offline-games", this.#uploadBody()) : null);
    const response = await withSessionLock(send);
    const answer = await response?.json().catch(() => null);
    if (this.hasStopped) return;
    if (response?.ok && answer) this.#id = answer.id;
    if (this.#id || !isMine(this.#storage.game)) this.open();
    else if (answer && REFUSED_FOR_GOOD.includes(response?.status ?? 0)) this.giveUp(answer.message);
    else this.retryLater();
  }

  /** Returns the body of the upload: the deal, and each command with its time. */
  #uploadBody() {
    const { key, player, memory } = this.#storage.game;
    let latest = 0;
    /** @param {number} moment Never earlier than the last, even if the device's clock was put back. */
    const sinceDeal = (moment) => (latest = Math.min(Math.max(moment - memory.heardAt, latest), MAX_OFFLINE_MS));
    const commands = memory.unanswered.map(({ command, madeAt }) => ({ ...command, at_ms: sinceDeal(madeAt) }));
    const { deal, variant } = memory.state ?? {};
    return { key, player, deal, variant, commands, age_ms: sinceDeal(Date.now()) };
  }
}

/**
 * Sends a stored game's unsent commands, and waits until they have arrived or been refused.
 * @param {StoredGame} game
 * @returns {Promise<{report?: string, loss?: string}>} What to tell the player, if anything.
 */
export async function syncGame(game) {
  const moves = unsentMoves(game);
  const values = { title: titleOf(game) };
  if (!game.memory.state) {
    // Translators: {title} is a game's, such as "Deal 617".
    const report = ngettext(
      "{title}: open this game to send {count} move.",
      "{title}: open this game to send {count} moves.",
      moves,
      values,
    );
    return { report };
  }
  if (await isHeld(game.key)) return {};
  const client = createClient(game, game.memory.state);
  const { controller, storage } = client;
  const stored = await storage.claim({ from: game.holder });
  if (stored) {
    controller.restore(stored.memory);
    await sendQueue(client);
  }
  await storage.release();
  if (!stored || !controller.isSaved) return {};
  if (storage.game.loss !== game.loss) return { loss: storage.game.loss };
  // Translators: {title} is a game's, such as "Deal 617". The win was made with no connection, and has now been sent.
  if (controller.state.status === "won") return { report: gettext("{title}: sent your win.", values) };
  if (isOver(controller.state)) return { report: gettext("{title}: sent your game.", values) };
  if (!moves) return {};
  return { report: ngettext("{title}: sent {count} move.", "{title}: sent {count} moves.", moves, values) };
}

/**
 * Opens the client's connection, and waits until everything is saved or the connection has stopped for good.
 * @param {GameClient} client
 */
async function sendQueue(client) {
  const { controller, connection } = client;
  controller.confirmed.listen(() => controller.isSaved && connection.stop("closed"));
  // A socket would take the game from the device that is playing it, for nothing.
  const state = controller.isLocal ? null : await stateOnServer(client);
  if (state && controller.isOvertakenBy(state)) connection.received.emit(state);
  if (connection.hasStopped) return;
  await new Promise((resolve) => {
    connection.statusChanged.listen(() => connection.hasStopped && resolve(null));
    connection.open();
  });
}

/**
 * Fetches the game's state, trying again until the site answers. Returns null if it refuses.
 * @param {GameClient} client
 * @returns {Promise<State | null>}
 */
async function stateOnServer({ controller, connection }) {
  while (!connection.hasStopped) {
    const response = await tryFetch(`/api/v1/games/${controller.state.id}`);
    if (response && response.status < 500) return response.ok ? response.json().catch(() => null) : null;
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
  return null;
}
