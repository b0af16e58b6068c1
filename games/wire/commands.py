"""Reading the commands that arrive on the playing socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from core.refusals import BadMessage
from games.engine.commands import Action, Autoplay, Order
from games.engine.moves import parse_move
from games.refusals import BinaryCommand, NotAnObject, UnknownCommand, WrongField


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


class _Plain(_Message):
    type: Literal["redo", "restart", "finish", "resign", "pause", "resume", "hint"]


_COMMAND: TypeAdapter[_Move | _Undo | _Plain] = TypeAdapter(
    Annotated[_Move | _Undo | _Plain, Field(discriminator="type")]
)


def parse_command(text: str | None) -> tuple[int, Order]:
    """Its seq and its order. Raises a `bad_message` refusal. `text` is None for a binary frame."""
    if text is None:
        raise BinaryCommand
    try:
        message = _COMMAND.validate_json(text)
    except ValidationError as error:
        raise _refusal_for(error) from None
    if isinstance(message, _Move):
        return (message.seq, Order(Action.MOVE, parse_move(message.move), message.autoplay))
    if isinstance(message, _Undo):
        return (message.seq, Order(Action.UNDO, steps=message.count))
    return (message.seq, Order(Action(message.type)))


def seq_of(text: str | None) -> int | None:
    """The `seq` of a message that may be malformed in any other way."""
    try:
        return _Message.model_validate_json(text or "").seq
    except ValidationError:
        return None


def _refusal_for(error: ValidationError) -> BadMessage:
    first = error.errors()[0]
    if first["type"].startswith("union_tag"):
        return UnknownCommand(types=", ".join(each for each in Action if each is not Action.EXPIRE))
    if not first["loc"]:
        return NotAnObject()
    return WrongField(field=first["loc"][1], problem=first["msg"])
