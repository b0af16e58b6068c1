/** The overview's check of sockets. It opens the inbox's, which needs all that a table's does. */

import { selectAll } from "../dom.js";
import { Connection } from "../play/connection.js";

const connection = new Connection("inbox");
connection.statusChanged.listen((status) => {
  if (status === "connecting") return; // it keeps trying, so a mended proxy shows with no reload
  const shown = status === "online" ? "opened" : "failed";
  for (const row of selectAll("[data-socket]")) row.hidden = row.dataset.socket !== shown;
});
connection.open();
