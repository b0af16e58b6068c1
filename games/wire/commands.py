"""Reading commands: those that arrive on the playing socket, and those of a game played offline."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from core.refusals import BadMessage
from games.engine.history import Action, Autoplay, PlayerCommand
from games.engine.moves import parse_move
from games.refusals import BinaryCommand, NotAnObject, UnknownCommand, WrongField

MAX_OFFLINE_MS = 365 * 24 * 3600 * 1000

Milliseconds = Annotated[int, Field(ge=0, le=MAX_OFFLINE_MS)]
PlainType = Literal["redo", "restart", "finish", "resign", "pause", "hint"]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True)

    seq: int


class _Move(_Message):
    type: Literal["move"]
    move: str
    autoplay: Autoplay = False


class _Undo(_Message):
    type: Literal["undo"]
    count: int = Field(1, ge=1)


class _Resume(_Message):
    type: Literal["resume"]
    ago_ms: int = Field(0, ge=0)  # how long it waited to be sent


class _Plain(_Message):
    type: PlainType


_SocketCommand = Annotated[_Move | _Undo | _Resume | _Plain, Field(discriminator="type")]
_COMMAND: TypeAdapter[_SocketCommand] = TypeAdapter(_SocketCommand)


class OfflineCommand(BaseModel):
    """A command as on the socket, with the time since the deal in place of `seq`."""

    model_config = ConfigDict(strict=True)

    type: Literal["move", "undo", "resume", PlainType]
    move: str | None = None
    autoplay: Autoplay = False
    count: int = Field(1, ge=1)
    at_ms: Milliseconds


def command_of(message: _SocketCommand | OfflineCommand) -> PlayerCommand:
    """Converts a command for the engine. Raises a `Refusal` if its move cannot be read."""
    if message.type == "move":
        return PlayerCommand(Action.MOVE, parse_move(message.move or ""), message.autoplay)
    return PlayerCommand(Action(message.type), steps=message.count if message.type == "undo" else 1)


def parse_command(text: str | None) -> tuple[int, PlayerCommand, int]:
    """Returns the `seq`, the command and the `ago_ms` of a message, or raises `BadMessage`.

    `ago_ms` is how long a resume waited to be sent. Its player had the cards for that long, so the
    clock starts that much earlier. Any other command counts from when it arrives, and gives 0.
    """
    if text is None:  # a binary frame
        raise BinaryCommand
    try:
        message = _COMMAND.validate_json(text)
    except ValidationError as error:
        raise _refusal_for(error) from None
    return message.seq, command_of(message), message.ago_ms if message.type == "resume" else 0


def seq_of(text: str | None) -> int | None:
    """Returns the `seq` of a message that may be malformed in any other way, or None."""
    try:
        return _Message.model_validate_json(text or "").seq
    except ValidationError:
        return None


def _refusal_for(error: ValidationError) -> BadMessage:
    first = error.errors()[0]
    if first["type"].startswith("union_tag"):
        types = [action for action in Action if action is not Action.EXPIRE]
        return UnknownCommand(types=", ".join(types))
    if not first["loc"]:
        return NotAnObject()
    return WrongField(field=first["loc"][1], problem=first["msg"])
