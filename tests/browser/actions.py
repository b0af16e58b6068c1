"""What a person does on any page."""


def press(page, name):
    page.wait_for_load_state("domcontentloaded")  # until its scripts have run, it may do nothing
    page.get_by_role("button", name=name, exact=True).click()


def unfold_result(page):
    page.get_by_text("More about this game").click()


def type_moves(page, moves):
    page.locator("#typed").focus()
    for move in moves:
        page.keyboard.insert_text(move)
        page.keyboard.press("Enter")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def allow_clipboard(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])


def wait_for_the_worker(page):
    page.evaluate("""new Promise((resolve) => {
      window.wantTheWorker?.();
      navigator.serviceWorker.oncontrollerchange = () => resolve();
      if (navigator.serviceWorker.controller) resolve();
    })""")


def everything_stored(page):
    """As JSON: the kept games, localStorage, and each cached answer but the static files."""
    return page.evaluate("""async () => {
      const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
      const database = await done(indexedDB.open("freecell"));
      const games = await done(database.transaction("games").objectStore("games").getAll());
      const cached = {};
      for (const name of await caches.keys()) {
        for (const request of await (await caches.open(name)).keys()) {
          const { pathname } = new URL(request.url);
          const answer = await caches.match(request, { ignoreVary: true });
          if (!pathname.startsWith("/static/")) cached[pathname] = await answer.text();
        }
      }
      return JSON.stringify({ games, local: { ...localStorage }, cached });
    }""")


class Line:
    """A page's playing sockets, which a test can cut, or leave open but deaf."""

    def __init__(self, page):
        self.is_cut = self.is_deaf = False
        self._sockets = []
        page.context.route_web_socket("**/ws/v1/games/**", self._connect)

    def cut(self):
        self.is_cut = True
        while self._sockets:
            self._sockets.pop().close()

    def mend(self):
        self.is_cut = self.is_deaf = False

    def _connect(self, socket):
        if self.is_cut:
            socket.close()
            return
        upstream = socket.connect_to_server()
        socket.on_message(lambda text: self.is_deaf or upstream.send(text))
        self._sockets.append(socket)


def set_tab_hidden(page, hidden):
    """A headless browser never hides a tab, so tell the page as the browser would."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", {value, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
