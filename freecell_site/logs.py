"""Logging filters, which the settings attach."""

import logging
import re
from collections import defaultdict

from core.limits import Bucket

_KEY_IN_PATH = re.compile(
    r"(/accounts/(?:password/reset/key|confirm-email|invitation|owner|pair|unsubscribe)/"
    r"|/clubs/join/)[^/\s]+"
)


class OmitTraceback(logging.Filter):
    """A filter that logs an expected failure's cause in place of its traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]}", ()
            record.exc_info = None
        return True


class RedactKeys(logging.Filter):
    """A filter that hides secret keys in the paths that Django logs for failed requests."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _KEY_IN_PATH.sub(r"\1…", record.getMessage()), ()
        return True


class _OnceInFiveMinutes(Bucket):
    RATE, BURST = 1 / 300, 1


class ThrottleRepeats(logging.Filter):
    """A filter that passes each message once in five minutes, as every request may repeat it."""

    def __init__(self) -> None:
        super().__init__()
        self._buckets: defaultdict[str, Bucket] = defaultdict(_OnceInFiveMinutes)

    def filter(self, record: logging.LogRecord) -> bool:
        return self._buckets[record.msg].take()
