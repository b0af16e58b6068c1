from collections.abc import Callable, Hashable
from typing import TypeVar

T = TypeVar("T")


def read_once(key: Hashable, read: Callable[[], T], *, afresh: bool = False) -> T:
    return read()
