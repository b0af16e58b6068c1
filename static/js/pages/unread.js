/** The count of unread notices in a page's header. */

import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";

/** Opens the inbox's socket, and shows each count that it sends. A guest's page has no count. */
export function followInbox() {
  const badge = document.getElementById("unread");
  if (!badge) return;
  const connection = new Connection(socketUrl("inbox"));
  connection.received.listen((message) => {
    if (message.type !== "inbox") return;
    badge.firstChild?.replaceWith(String(message.unread));
    badge.hidden = !message.unread;
  });
  connection.open();
}
