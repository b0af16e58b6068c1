"""Taking a lesson, as the table does."""

from games.engine.history import Action
from games.models import Game
from games.play.loaded import Play
from modes.lessons.course import LESSONS
from modes.lessons.lesson import Drill
from tests.factories import player_command, post

DRILLS = {slug: lesson for slug, lesson in LESSONS.items() if isinstance(lesson, Drill)}
FIRST_WIN = LESSONS["first-win"]


class Learner:
    def __init__(self, client, slug):
        self.client, self.lesson = client, LESSONS[slug]
        self.id = post(client, "games", {"lesson": slug}).json()["id"]
        self.play = Play.load(Game.objects.get(pk=self.id))

    def do(self, *words):
        """Returns the verdict after them."""
        for asked in map(player_command, words):
            autoplay = self.lesson is FIRST_WIN and asked.action is Action.MOVE
            self.play.commit(self.play.prepare(asked._replace(autoplay=autoplay)))
        return self.client.get(f"/api/v1/games/{self.id}/lesson").json()


def pass_drill(client, slug):
    return Learner(client, slug).do(*DRILLS[slug].answer.split())


def ticks(client):
    return [
        lesson["slug"]
        for lesson in client.get("/api/v1/lessons").json()["entries"]
        if lesson["done"]
    ]
