"""Debian's Firefox and WebKit, which Playwright cannot drive. Each speaks a standard protocol."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from socket import create_connection

import httpx
from websockets.sync.client import connect

from tests.servers import free_port, need_program, wait_until

# Nothing but the site under test is asked for anything.
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.forceResolve": "127.0.0.1",
    "toolkit.telemetry.enabled": False,
}
_CONTROL, _ENTER = "\ue009", "\ue007"
# Firefox logs these as errors of script when the server is down, or a page is left as it loads.
_NETWORK_NOTICES = (
    "/static/img/icon",  # Firefox asks for the icons when it likes
    "establish a connection to the server",
    "was interrupted while the page was loading",
    "error loading dynamically imported module",
    "intercepted the request and encountered an unexpected error",  # the same, from the cache
)
# WebKit's protocol has no log. So each page that is spoken to keeps its errors from then on.
_KEEP_ERRORS = """if (location.protocol === "http:" && !window.keepsErrors) {
  window.keepsErrors = true;
  const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
  addEventListener("error", ({ message }) => keep(message));
  addEventListener("unhandledrejection", ({ reason }) => keep(reason));
}"""


class Engine:
    """A subclass has `go`, `reload`, `run`, `act` and `script_errors`."""

    def wait_for(self, expression):
        try:
            return wait_until(lambda: self.run(expression), 60)
        except AssertionError:
            page = self.run("[location.href, {...document.body.dataset}, document.body.innerText]")
            raise AssertionError(f"{expression} never held on {page}") from None

    def text_of(self, selector):
        return self.run(f"document.querySelector({json.dumps(selector)}).textContent")

    def box_of(self, selector):
        """Once it shows, and nothing on the page is moving."""
        return self.wait_for(f"""(() => {{
          const box = document.querySelector({json.dumps(selector)})?.getBoundingClientRect();
          return box?.width && !document.getAnimations().length && box.toJSON();
        }})()""")

    def drag(self, *selectors):
        """From the first to the last. With one, a click."""
        boxes = map(self.box_of, selectors)
        points = [{"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + 12)} for box in boxes]
        first, *rest = ({"type": "pointerMove", "duration": 50, **point} for point in points)
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        self.act({"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]})

    click = drag

    def press(self, *chords):
        actions = [
            {"type": f"key{way}", "value": key}
            for chord in chords
            for way, keys in [("Down", chord), ("Up", chord[::-1])]
            for key in keys
        ]
        self.act({"type": "key", "id": "keys", "actions": actions})

    def undo(self):
        self.press(_CONTROL + "z")

    def enter(self, lines):
        self.press("/", *(key for line in lines for key in line + _ENTER))


class Firefox(Engine):
    def __init__(self, socket):
        self._socket, self._errors = socket, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def go(self, url):
        self._load("browsingContext.navigate", url=url)

    def reload(self):
        self._load("browsingContext.reload")

    def run(self, expression):
        code, target = f"JSON.stringify(({expression}) ?? null)", {"context": self._context}
        answer = self._ask("script.evaluate", expression=code, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def act(self, source):
        self._ask("input.performActions", context=self._context, actions=[source])

    def script_errors(self):
        self.run("null")  # events are read along with an answer
        return [
            text for text in self._errors if not any(notice in text for notice in _NETWORK_NOTICES)
        ]

    def _load(self, method, **params):
        # On a busy machine Firefox can answer "complete" before the new page has loaded.
        self.run("window.isLeft = true")
        self._ask(method, context=self._context, wait="complete", **params)
        self.wait_for("!window.isLeft && document.readyState === 'complete'")

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120)))["type"] == "event":
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self._errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]


class WebKit(Engine):
    def __init__(self, http):
        self._http, self._path = http, "/session"
        self._path += f"/{self._ask('', capabilities={})['sessionId']}"

    def go(self, url):
        self._ask("/url", url=url)

    def reload(self):
        self._ask("/refresh")

    def run(self, expression):
        return self._ask("/execute/sync", script=f"{_KEEP_ERRORS} return {expression}", args=[])

    def act(self, source):
        self._ask("/actions", actions=[source])

    def script_errors(self):
        return self.run("sessionStorage.errors ?? ''").splitlines()

    def _ask(self, path, **body):
        reply = self._http.post(self._path + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]


@contextmanager
def firefox(folder):
    program, port = need_program("firefox-esr", "firefox"), free_port()
    lines = [
        f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _QUIET_FIREFOX.items()
    ]
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port", str(port)]
    with (
        _running(command, folder, port),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(folder):
    port = free_port()
    command = [need_program("xvfb-run"), "-a", need_program("WebKitWebDriver"), f"--port={port}"]
    http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
    with _running(command, folder, port), http:
        yield WebKit(http)


@contextmanager
def _running(command, home, port):
    def is_listening():
        with suppress(OSError), create_connection(("127.0.0.1", port)):
            return True
        return False

    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_until(is_listening, 120)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
