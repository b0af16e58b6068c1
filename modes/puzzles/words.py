"""Goals and themes as a player reads them."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize

from modes.puzzles.finding.found import Goal, Theme


class ThemeWords(NamedTuple):
    code: Theme
    name: str
    about: str


THEMES = {
    words.code: words
    for words in [
        ThemeWords(Theme.EMPTY_COLUMN, "Empty a column", "Clear a column, then put it to use."),
        ThemeWords(
            Theme.RUN_LIMIT, "Use the whole run limit", "Move a run that only just fits the limit."
        ),
        ThemeWords(
            Theme.HOLD_BACK, "Hold a card back", "A card could go home, but it is still needed."
        ),
    ]
}


def goal_sentence(goal: Goal, moves: int) -> str:
    if goal is Goal.SURVIVE:
        return "Find a move that keeps this game winnable."
    return f"Make Auto-finish possible in {moves} move{pluralize(moves)}."
