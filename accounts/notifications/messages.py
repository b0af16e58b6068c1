"""What is sent: its topics, and the words, which are made at the moment of sending."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from accounts.models import Delivery, Topic


class Message(NamedTuple):
    text: str
    path: str
    tag: str  # on a device, a message takes the place of an earlier one with its tag
    expires_at: dt.datetime


# Gives each delivery's message by its id, and leaves out those that need no longer be sent.
Writer = Callable[[Sequence[Delivery]], Mapping[int, Message]]

_writers: dict[str, Writer] = {}


def register(topic: Topic, writer: Writer) -> None:
    _writers[topic] = writer


def written_for(deliveries: Sequence[Delivery]) -> dict[int, Message]:
    """Returns the messages of those deliveries that are still worth sending, by their ids."""
    messages: dict[int, Message] = {}
    for topic, writer in _writers.items():
        if of_topic := [delivery for delivery in deliveries if delivery.topic == topic]:
            messages |= writer(of_topic)
    return messages
