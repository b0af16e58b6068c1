"""How a player likes the table. A guest's are kept in the browser instead."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Preferences(BaseModel):
    model_config = ConfigDict(strict=True)

    autoplay: bool = True
    one_tap: bool = False
    four_colour: bool = False
    left_handed: bool = False
    sound: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"
