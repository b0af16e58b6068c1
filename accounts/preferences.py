"""How a player likes the table. A guest's are kept in the browser instead."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError


class Preferences(BaseModel):
    model_config = ConfigDict(strict=True)

    autoplay: bool = True
    one_tap: bool = False
    four_colour: bool = False
    left_handed: bool = False
    sound: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"


def chosen_in(text: str) -> dict[str, Any]:
    """What a guest's browser has stored, less the defaults. Anything else in it gives nothing."""
    try:
        return Preferences.model_validate_json(text).model_dump(exclude_defaults=True)
    except ValidationError:
        return {}
