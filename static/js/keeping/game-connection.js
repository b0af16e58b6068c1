/** The playing socket of a kept game. One that was dealt offline is sent whole first. */

/** @import {Keeper} from "./keeper.js" */
import { Connection } from "../play/connection.js";
import { countMoves, socketUrl } from "../play/protocol.js";
import { ask, isReachable, write } from "../site.js";
import { isMine } from "./database.js";
import { inTurn } from "./session.js";

const MAX_OFFLINE_MS = 365 * 24 * 3600 * 1000;
const NOT_YOURS = [403, 404, 409];
const REFUSED_FOR_GOOD = [400, 409, 413];

export class GameConnection extends Connection {
  #keeper;
  #id;
  #hasConnected = false;
  /** Whether the site serves this game's page but has never let its socket in, as behind a wrong proxy. */
  isShutOut = false;

  /** @param {Keeper} keeper */
  constructor(keeper) {
    super("", { whileHidden: () => countMoves(keeper.game.memory.unanswered) > 0 });
    this.#keeper = keeper;
    this.#id = keeper.game.id;
    this.statusChanged.listen((status) => {
      if (status === "online") [this.#hasConnected, this.isShutOut] = [true, false];
    });
  }

  /** @override */
  open() {
    this.#id ||= this.#keeper.game.id;
    if (!isMine(this.#keeper.game)) return this.stop("signed-out");
    if (!this.#id) return void this.#upload();
    this.url = socketUrl(`games/${this.#id}`);
    return super.open();
  }

  /** Whether the site would show its own table for the game: null if it does not answer. */
  async hasTable() {
    const response = await ask(`/games/${this.#id}/`, { method: "HEAD", redirect: "manual" });
    if (response?.type === "opaqueredirect" || NOT_YOURS.includes(response?.status ?? 0)) return false;
    return response?.ok || null;
  }

  /** @override */
  retryLater() {
    super.retryLater();
    // A browser is not told why a socket was refused, so now and then the site is asked.
    if (this.#id && this.failures % 3 === 0) this.#stopIfGone();
  }

  async #stopIfGone() {
    const hasTable = await this.hasTable();
    this.isShutOut = Boolean(hasTable) && !this.#hasConnected;
    if (hasTable !== false || this.hasStopped) return;
    if (isMine(this.#keeper.game)) this.giveUp("The game has been deleted, or is no longer yours.");
    else this.stop("signed-out");
  }

  async #upload() {
    this.setStatus("connecting");
    const send = async () => ((await isReachable()) ? write("POST", "offline-games", this.#whole()) : null);
    const response = await inTurn(send);
    const answer = await response?.json().catch(() => null);
    if (this.hasStopped) return;
    if (response?.ok && answer) this.#id = answer.id;
    if (this.#id || !isMine(this.#keeper.game)) this.open();
    else if (answer && REFUSED_FOR_GOOD.includes(response?.status ?? 0)) this.giveUp(answer.message);
    else this.retryLater();
  }

  #whole() {
    const { key, player, memory } = this.#keeper.game;
    let latest = 0;
    /** @param {number} moment Never earlier than the last, even if the device's clock was put back. */
    const sinceDeal = (moment) => (latest = Math.min(Math.max(moment - memory.heardAt, latest), MAX_OFFLINE_MS));
    const commands = memory.unanswered.map(({ command, madeAt }) => ({ ...command, at_ms: sinceDeal(madeAt) }));
    const { deal, variant } = memory.state ?? {};
    return { key, player, deal, variant, commands, age_ms: sinceDeal(Date.now()) };
  }
}
