"""Noticing what goes wrong in Chromium: throws, unhandled rejections and console errors."""

from contextlib import suppress

from playwright.sync_api import Error

# The browser itself reports these when a test cuts the connection or expects a refusal.
NETWORK_NOTICES = (
    "WebSocket connection to",
    "Failed to load resource",
    "WebSocket is already in",
    "An unknown error occurred when fetching the script",  # the service worker's
)
# Playwright no longer hears a page that is being left, so the next page speaks for it.
PASS_ON_LAST_ERRORS = """try {
  if (sessionStorage.lastError) console.error(sessionStorage.lastError);
  delete sessionStorage.lastError;
  const keep = ({ message }) => (sessionStorage.lastError = message);
  addEventListener("pagehide", () => addEventListener("error", keep));
} catch {} // a page with no storage"""
# Of a service worker, it hears only the console. A rejection is how one fails its installation, or
# passes on a failed request, when a test cuts the connection.
LOG_WORKER_ERRORS = """() => {
  addEventListener("error", ({ message }) => console.error(message));
  addEventListener("unhandledrejection", ({ reason }) => {
    const isACut = /Failed to fetch|addAll|Cache.put|another release/.test(reason);
    if (!isACut) console.error(String(reason));
  });
}"""


def note_errors(context, errors):
    """Adds those of the context's pages and service workers to the list `errors`."""

    def note_console(message):
        if message.type == "error" and _is_a_fault(message.text, url := message.location["url"]):
            errors.append(f"{message.text} ({url})")

    def watch_worker(worker):
        with suppress(Error):  # it has ended already
            worker.evaluate(LOG_WORKER_ERRORS)

    context.add_init_script(PASS_ON_LAST_ERRORS)
    context.on("console", note_console)
    context.on("weberror", lambda event: errors.append(str(event.error)))
    context.on("serviceworker", watch_worker)


def _is_a_fault(text, url):
    """The console names each failed request, and costs far less than listening to every answer."""
    is_missing_file = "status of 404" in text and "/static/" in url
    return "status of 500" in text or is_missing_file or not text.startswith(NETWORK_NOTICES)
