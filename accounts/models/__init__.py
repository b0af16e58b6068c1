"""Players, and what is kept for them: tokens, names, relations, invitations and messages."""

from accounts.models.invitation import Invitation, in_a_week
from accounts.models.messages import (
    WORDINGS,
    Delivery,
    Mail,
    Notice,
    PushSubscription,
    Reminder,
    Topic,
    Wording,
)
from accounts.models.names import FormerName, RefusedWord
from accounts.models.relations import Block, Follow
from accounts.models.signing_in import Pairing, PasskeyHandle
from accounts.models.user import Picture, Token, User

__all__ = [
    "WORDINGS",
    "Block",
    "Delivery",
    "Follow",
    "FormerName",
    "Invitation",
    "Mail",
    "Notice",
    "Pairing",
    "PasskeyHandle",
    "Picture",
    "PushSubscription",
    "RefusedWord",
    "Reminder",
    "Token",
    "Topic",
    "User",
    "Wording",
    "in_a_week",
]
