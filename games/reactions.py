"""Reactions: the few fixed phrases that players can say to each other. There is no free text."""

from django.db import models
from django.utils.translation import gettext_lazy

from core.limits import Allowance
from core.words import gettext_noop

REACTIONS = Allowance(gettext_noop("reactions"), per_player=20, per_address=120)


class Reaction(models.TextChoices):
    HELLO = "hello", gettext_lazy("Hello!")
    GOOD_LUCK = "good_luck", gettext_lazy("Good luck!")
    YOUR_TURN = "your_turn", gettext_lazy("Your turn.")
    THINKING = "thinking", gettext_lazy("Let me think.")
    OOPS = "oops", gettext_lazy("Oops!")
    WELL_DONE = "well_done", gettext_lazy("Well done!")
    # Translators: What one says to a rival afterwards, whoever has won.
    GOOD_GAME = "good_game", gettext_lazy("Good game.")
    THANKS = "thanks", gettext_lazy("Thank you.")
