"""The difficulties that an organiser or a host can ask for."""

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.solver.answers import Difficulty

DIFFICULTY_CHOICES = [
    ("", pgettext_lazy("difficulty", "Any")),
    (Difficulty.EASY.value, gettext_lazy("Easy")),
    (Difficulty.MEDIUM.value, gettext_lazy("Medium")),
    (Difficulty.HARD.value, gettext_lazy("Hard")),
]
