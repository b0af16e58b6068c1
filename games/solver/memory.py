"""Answers that the solver has given, by position. A search's budget makes each the same again."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

MOST_ANSWERS = 2000

_lock = threading.Lock()
_answers: OrderedDict[Hashable, Any] = OrderedDict()


def recall(*keys: Hashable) -> Any:
    """Returns the answer under the first of `keys` that has one, or None."""
    with _lock:
        for key in keys:
            if key in _answers:
                _answers.move_to_end(key)
                return _answers[key]
    return None


def keep(key: Hashable, answer: object) -> None:
    """Stores an answer, and forgets the least recently used if there are too many."""
    with _lock:
        _answers[key] = answer
        if len(_answers) > MOST_ANSWERS:
            _answers.popitem(last=False)


def forget() -> None:
    with _lock:
        _answers.clear()
