"""The commands that a game's terms can forbid. The browser's `predict` mirrors this."""

from core.refusals import NotAllowed
from games.engine.commands import Action
from games.refusals import NoHelp, NoPause, NoUndo

FORBIDDEN_WITHOUT: dict[Action, tuple[str, type[NotAllowed]]] = {
    Action.PAUSE: ("pause_allowed", NoPause),
    Action.HINT: ("help_allowed", NoHelp),
    Action.UNDO: ("undo_allowed", NoUndo),
    Action.RESTART: ("undo_allowed", NoUndo),
}
