"""What the troubles share."""

import itertools
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable

from benchmarks.web import Reply

Trouble = Callable[[], Awaitable[str]]
names = (f"crowd{number}" for number in itertools.count())


def statuses_of(replies: Iterable[Reply]) -> dict[int, int]:
    return dict(Counter(reply.status for reply in replies))
