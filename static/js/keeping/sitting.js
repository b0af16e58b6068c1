/** A game in this page: played by a controller, sent on a connection and kept in the browser. */

/** @import {State} from "../play/protocol.js" */
/** @import {KeptGame} from "./database.js" */
import { Controller } from "../play/controller.js";
import { GameConnection } from "./game-connection.js";
import { Keeper } from "./keeper.js";

/** @typedef {{controller: Controller, connection: GameConnection, keeper: Keeper}} Sitting */

/**
 * Nothing is kept until the keeper has claimed the game, nor sent until the connection is opened.
 * @type {(game: Omit<KeptGame, "holder" | "keptAt">, state: State) => Sitting}
 */
export function sitDown(game, state) {
  const keeper = new Keeper(game);
  const connection = new GameConnection(keeper);
  const controller = new Controller(state, connection);
  keeper.follow(controller);
  keeper.displaced.listen(() => connection.stop("taken-over"));
  return { controller, connection, keeper };
}
