"""Noticing that the machine's clock has been put back, by comparing it with one that cannot be."""

import secrets
import time
import zlib
from pathlib import Path

from django.utils import timezone

TOLERANCE_MS = 2000  # a thread can be held up between its two readings

# On Linux, all processes share one monotonic clock until the machine restarts.
_BOOT = Path("/proc/sys/kernel/random/boot_id")
ID = zlib.crc32(_BOOT.read_bytes() if _BOOT.exists() else secrets.token_bytes())


def zero_ms() -> int:
    """Returns the time of day at which the monotonic clock read zero. Only a step changes it."""
    return round(1000 * (timezone.now().timestamp() - time.monotonic()))


def ms_put_back(earlier_zero_ms: int) -> int:
    """Returns how far the clock has been put back since `zero_ms` gave that value."""
    step = earlier_zero_ms - zero_ms()
    return step if step > TOLERANCE_MS else 0
