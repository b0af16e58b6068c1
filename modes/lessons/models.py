from django.db import models

from games.models import Game
from modes.lessons.course import LESSONS
from modes.lessons.lesson import Lesson


class Attempt(models.Model):
    """A lesson's game. Whoever has the game has its tick, so both follow a guest who signs in."""

    game = models.OneToOneField(
        Game, primary_key=True, on_delete=models.CASCADE, related_name="lesson_attempt"
    )
    slug = models.SlugField(db_index=False)
    done_at = models.DateTimeField(null=True, blank=True)
    # In a guided deal: the solver's win from where the learner last left the known ways.
    detour_from = models.TextField(blank=True)
    detour = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.slug} in {self.game_id}"

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.slug]
