"""What is sent: its topics, and the words, which are made at the moment of sending."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.utils import translation

from accounts.models import Delivery, Topic, User


class Message(NamedTuple):
    text: str
    path: str
    tag: str  # on a device, a message takes the place of an earlier one with its tag
    expires_at: dt.datetime
    language: str = ""  # `written_for` sets it


# Gives each delivery's message by its id, and leaves out those that need no longer be sent. Their
# players all read the language that is active.
Writer = Callable[[Sequence[Delivery]], Mapping[int, Message]]

_writers: dict[str, Writer] = {}


def register(topic: Topic, writer: Writer) -> None:
    _writers[topic] = writer


def written_for(deliveries: Sequence[Delivery], users: Mapping[int, User]) -> dict[int, Message]:
    """Returns the messages of those deliveries that are still worth sending, by their ids."""
    alike = defaultdict(list)
    for delivery in deliveries:
        if delivery.topic in _writers:
            alike[delivery.topic, users[delivery.user_id].language].append(delivery)
    messages: dict[int, Message] = {}
    for (topic, language), batch in alike.items():
        with translation.override(language):
            for pk, message in _writers[topic](batch).items():
                messages[pk] = message._replace(text=str(message.text), language=language)
    return messages
