"""The people on the recorded site, its clock, and the steps that every scene takes."""

import datetime as dt

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from games.models import Game
from games.play.loaded import Play
from tests import factories as make
from tests.release.questions import PASSWORD, client_with


class Stage:
    def __init__(self, clock):
        self.clock, self.users = clock, {}
        self.clients = {"guest": client_with(""), "nobody": client_with("")}
        self.names = {}  # of what the questions ask about: its id, key or link
        self._password = make_password(PASSWORD)

    def at(self, text):
        moment = make.utc(f"2030-{text}") + dt.timedelta(microseconds=250_731)
        assert moment > timezone.now(), "the clock only goes forward"
        self.clock.move_to(moment)

    def wait(self, seconds):
        self.clock.shift(dt.timedelta(seconds=seconds, microseconds=1_237))

    def join(self, name, **fields):
        self.wait(1)
        self.users[name] = user = make.make_user(name, password=self._password, **fields)
        self.clients[name] = client_with(make.session_key(user))
        return user

    def get(self, name, path):
        reply = self.clients[name].get(f"/api/v1/{path}")
        assert reply.status_code == 200, reply.text
        return reply.json()

    def post(self, who, path, **body):
        self.wait(0)
        reply = make.post(self.clients[who], path, body)
        assert reply.status_code in (200, 201), reply.text
        return reply.json()

    def submit(self, who, path, **form):
        self.wait(0)
        reply = self.clients[who].post(path, form)
        assert reply.status_code == 302, reply.text

    def staff_do(self, path, action, pk):
        form = {"action": action, "_selected_action": [pk], "reason": "For the record"}
        self.submit("root", f"/admin/{path}/", **form)

    def start(self, name, **body):
        return self.sit(name, self.post(name, "games", **body)["id"])

    def sit(self, name, game_id):
        """Looks at a game, which starts a contest's clock."""
        self.get(name, f"games/{game_id}")
        return Play.load(Game.objects.get(pk=game_id))

    def win(self, play, seconds=100, detours=0):
        self.wait(seconds)
        return make.win(play, detours=detours)

    def begin(self, play, moves=5):
        """Makes the first moves of a win."""
        self.wait(moves)
        return make.do(play, *make._solution_of(play)[:moves])

    def give_up(self, play, moves=5):
        return make.do(self.begin(play, moves), "resign")
