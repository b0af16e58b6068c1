"""How a player likes the table. A guest's are kept in the browser instead."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError


class Preferences(BaseModel):
    model_config = ConfigDict(strict=True)

    large_print: bool = False
    autoplay: bool = True
    autoplay_all: bool = False  # with `autoplay`: not only the safe cards
    one_tap: bool = False
    ask_before_hint: bool = True
    mark_next: bool = False
    hide_clock: bool = False
    hide_scores: bool = False
    relaxed_daily: bool = False  # how the last attempt at a daily was started
    cells_at_bottom: bool = False
    four_colour: bool = False
    left_handed: bool = False
    sound: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"
    speed: Literal["slow", "normal", "fast", "off"] = "normal"
    felt: Literal["green", "blue", "wine", "slate"] = "green"
    card_back: Literal["red", "blue", "green", "black"] = "red"
    # Of a new game: one of those that are offered.
    variant: Literal["8x4", "8x6", "8x3", "8x2", "8x1", "7x4", "6x4", "9x2", "10x1"] = "8x4"


def chosen_in(text: str) -> dict[str, Any]:
    """Returns the choices in a guest's stored JSON, less the defaults; if it is invalid, none."""
    try:
        return Preferences.model_validate_json(text).model_dump(exclude_defaults=True)
    except ValidationError:
        return {}
