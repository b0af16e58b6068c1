import logging
import re
from collections import defaultdict

from core.buckets import Bucket

_KEY_IN_PATH = re.compile(
    r"(/accounts/(?:password/reset/key|confirm-email|invitation)/|/clubs/join/)[^/\s]+"
)


class OneLine(logging.Filter):
    """Gives an expected failure's cause in place of its traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]}", ()
            record.exc_info = None
        return True


class NoKeys(logging.Filter):
    """Django logs the address of a request that fails, and some addresses open accounts."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _KEY_IN_PATH.sub(r"\1…", record.getMessage()), ()
        return True


class _OnceInFiveMinutes(Bucket):
    RATE, BURST = 1 / 300, 1


class NowAndThen(logging.Filter):
    """Lets each message through once in five minutes, since every request may bring it."""

    def __init__(self) -> None:
        super().__init__()
        self._buckets: defaultdict[str, Bucket] = defaultdict(_OnceInFiveMinutes)

    def filter(self, record: logging.LogRecord) -> bool:
        return self._buckets[record.msg].take()
