"""Django's JSON Lines format for `dumpdata`, keeping the microseconds that Django's own cuts off.

A player's mark in the browser follows from the exact time at which they joined.
"""

import datetime as dt
from typing import Any

from django.core.serializers import jsonl
from django.core.serializers.json import DjangoJSONEncoder

Deserializer = jsonl.Deserializer


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        return value.isoformat() if isinstance(value, dt.datetime) else super().default(value)


class Serializer(jsonl.Serializer):
    def serialize(self, *args: Any, **options: Any) -> Any:
        return super().serialize(*args, cls=_Encoder, **options)
