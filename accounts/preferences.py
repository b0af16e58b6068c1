"""How a player likes the table, and what they are sent. A guest's are kept in the browser."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.languages import LANGUAGES
from core.refusals import UnknownTimeZone
from core.zones import zone_named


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
    own_letters: bool = False  # the language's own on the cards, such as B, D and K in German
    left_handed: bool = False
    sound: bool = False
    reactions: bool = True  # whether other players' reach this one
    theme: Literal["auto", "light", "dark"] = "auto"
    speed: Literal["slow", "normal", "fast", "off"] = "normal"
    felt: Literal["green", "blue", "wine", "slate"] = "green"
    card_back: Literal["red", "blue", "green", "black"] = "red"
    # Of a new game: one of those that are offered.
    variant: Literal["8x4", "8x6", "8x3", "8x2", "8x1", "7x4", "6x4", "9x2", "10x1"] = "8x4"

    language: Literal[*LANGUAGES] | None = None  # type: ignore[valid-type]
    time_zone: str | None = None  # None for UTC
    remind_at: Annotated[int, Field(ge=0, le=23)] | None = None  # an hour in that zone
    notify_challenges: bool = False
    notify_events: bool = False
    notify_by_mail: bool = False
    offer_notifications: bool = True  # until they are refused


def with_known_zone(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Returns changes with any zone under its proper name, or raises `UnknownTimeZone`.

    The model does not check that, since every page reads it and the list of zones is slow to load.
    """
    zone = changes.get("time_zone")
    return dict(changes) if zone is None else {**changes, "time_zone": zone_named(zone).key}


def chosen_in(text: str) -> dict[str, Any]:
    """Returns the choices in a guest's stored JSON, less the defaults; if it is invalid, none."""
    try:
        preferences = Preferences.model_validate_json(text)
        return with_known_zone(preferences.model_dump(exclude_defaults=True))
    except (ValidationError, UnknownTimeZone):
        return {}
