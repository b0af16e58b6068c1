"""Reactions: the few fixed phrases that players can say to each other. There is no free text."""

from django.db import models

from core.limits import Allowance
from core.words import gettext_noop

REACTIONS = Allowance(gettext_noop("reactions"), per_player=20, per_address=120)


class Reaction(models.TextChoices):
    HELLO = "hello", "Hello!"
    GOOD_LUCK = "good_luck", "Good luck!"
    YOUR_TURN = "your_turn", "Your turn."
    THINKING = "thinking", "Let me think."
    OOPS = "oops", "Oops!"
    WELL_DONE = "well_done", "Well done!"
    GOOD_GAME = "good_game", "Good game."
    THANKS = "thanks", "Thank you."
