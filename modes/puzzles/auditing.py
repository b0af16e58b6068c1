"""What `freecell audit` checks of puzzles."""

from games.moderation.audit import Check
from games.play.loaded import Play
from modes.puzzles.judging import judge
from modes.puzzles.models import Attempt


def _fault_in(attempt: Attempt) -> str | None:
    cause = judge(attempt.puzzle, Play.load(attempt.game))
    if (replayed := cause.outcome if cause else "open") != attempt.outcome:
        return f"Game {attempt.pk} is recorded as {attempt.outcome}, but replays as {replayed}"
    return None


_DECIDED = Attempt.objects.exclude(outcome="").select_related("puzzle", "game__layout")
OUTCOMES = Check("tries at puzzles", "their games", _DECIDED, _fault_in)
