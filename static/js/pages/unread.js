/** The count of unread notices in a page's header. */

import { Connection } from "../play/connection.js";
import { socketUrl } from "../play/protocol.js";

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
