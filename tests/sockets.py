"""A client of the playing socket, as a bot would write one."""

import json

import httpx
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.factories import bearer, session_key
from tests.servers import LOCAL

_opened = []


def close_all():
    while _opened:
        _opened.pop().close()


class Socket:
    def __init__(self, site, path, user=None, *, key=None, origin=None, token=None, language=None):
        key = key or (session_key(user) if user else "")
        cookie = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={key}"}
        accepted = {"Accept-Language": language} if language else {}
        self.connection = connect(
            site.url.replace("http", "ws") + path,
            origin=origin or (None if token else site.url),
            additional_headers=cookie | accepted | (bearer(token) if token else {}),
            proxy=None,
            close_timeout=1,
            max_queue=None,
        ).__enter__()
        _opened.append(self.connection)

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self, seconds=30):
        return json.loads(self.connection.recv(seconds))

    def receive_until(self, condition):
        while not condition(message := self.receive()):
            pass
        return message

    def close_code(self, seconds=30):
        """Reads until the server closes the socket."""
        try:
            while True:
                self.receive(seconds)
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def close(self):
        self.connection.close()


class Player:
    """Someone at the JSON API of a real server: signed in, or else a guest."""

    def __init__(self, site, user=None):
        self.site = site
        self.http = httpx.Client(base_url=f"{site.url}/api/v1/", timeout=60, **LOCAL)
        if user:
            self.http.cookies[settings.SESSION_COOKIE_NAME] = session_key(user)
        self.http.headers["X-CSRFToken"] = self.http.get("me").cookies["csrftoken"]

    @property
    def key(self):
        return self.http.cookies.get(settings.SESSION_COOKIE_NAME)

    def post(self, path, **body):
        return self.http.post(path, json=body).json()

    def listen(self, path):
        return Socket(self.site, f"/ws/v1/{path}/", key=self.key)


class GameSocket(Socket):
    def __init__(self, site, game, **options):
        super().__init__(site, f"/ws/v1/games/{game.pk}/", **{"user": game.player, **options})
        self.state = self.receive()

    def ask(self, message):
        """Sends one command, and returns its reply."""
        self.send(message)
        reply = self.receive_until(lambda message: message["type"] in ("state", "error"))
        self.state = reply.get("state", reply)
        return reply

    def do(self, word, **fields):
        """A move such as "3a", or a command such as "undo", with the next seq."""
        return self.ask(command(word, self.state["seq"] + 1, **fields))

    def hint(self):
        assert self.do("hint")["type"] == "state"
        return self.receive_until(lambda message: message["type"] == "hint")


def command(word, seq, **fields):
    if word.isalpha() and len(word) > 3:
        return {"type": word, "seq": seq, **fields}
    return {"type": "move", "seq": seq, "move": word, **fields}
