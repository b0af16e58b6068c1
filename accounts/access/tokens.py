"""Tokens, with which a program acts for a player."""

import datetime as dt
import hashlib
import re
from collections.abc import Collection
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Token, User
from accounts.refusals import (
    AccountDeleted,
    BadTokenName,
    MalformedToken,
    NoSuchToken,
    TooManyTokens,
    UnknownToken,
)
from accounts.visitors import Visitor
from core.ids import is_id
from core.limits import Allowance
from core.lines import has_controls, looks_blank
from core.realtime import pubsub
from core.words import gettext_noop

MOST_TOKENS = 20
NEW_TOKENS = Allowance(gettext_noop("new tokens"), per_player=30, per_address=60)

_PREFIX, _LENGTH = "fct_", 40  # 238 bits, so nobody can guess one, and a fast hash is enough
_HEADER = re.compile(rf"(?i:bearer) +({_PREFIX}[A-Za-z0-9]{{{_LENGTH}}})")
_USE_NOTED_EVERY = dt.timedelta(minutes=1)  # on SQLite, each write holds up every player's moves


def make(visitor: Visitor, name: str) -> tuple[Token, str]:
    """Makes a token, and returns it with its secret, which nothing stores."""
    name = name.strip()
    if len(name) > Token.LONGEST_NAME or has_controls(name) or looks_blank(name):
        raise BadTokenName(most=Token.LONGEST_NAME)
    NEW_TOKENS.spend(visitor)
    secret = _PREFIX + get_random_string(_LENGTH)
    with transaction.atomic():  # locked, so that two at once cannot pass the limit
        user = User.objects.filter(pk=visitor.user_id or 0).select_for_update(no_key=True).first()
        if not user:
            raise AccountDeleted
        if user.tokens.count() >= MOST_TOKENS:
            raise TooManyTokens(most=MOST_TOKENS)
        return user.tokens.create(name=name, digest=digest_of(secret)), secret


@reauthentication_required(app="allauth.account")  # type: ignore[untyped-decorator]
def make_on_request(request: HttpRequest, name: str) -> tuple[Token, str]:
    """Makes a token if the player has just given their password, and tells them by mail."""
    token, secret = make(Visitor.of(request), name)
    get_adapter().send_notification_mail("account/email/token_made", token.user)
    return token, secret


def revoke(user: User, token_id: str) -> Token:
    """Deletes one of a player's tokens, and returns it."""
    token = user.tokens.filter(pk=token_id).first() if is_id(token_id) else None
    if not token:
        raise NoSuchToken
    token.delete()
    return token


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def is_offered_in(authorization: str) -> bool:
    """Says whether an `Authorization` header is meant as a token, even a malformed one.

    Any other header may be a proxy's own, such as Basic.
    """
    return authorization.strip().lower().startswith(("bearer", _PREFIX, f"token {_PREFIX}"))


def authenticate(authorization: str) -> Token:
    """Returns the token in an `Authorization` header and notes its use, or raises `BadToken`."""
    match = _HEADER.fullmatch(authorization.strip())
    if not match:
        raise MalformedToken
    found = Token.objects.filter(digest=digest_of(match[1]), user__is_active=True)
    token = found.select_related("user").first()
    if not token:
        raise UnknownToken
    now = timezone.now()
    if not token.last_used_at or token.last_used_at < now - _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def ended(token_ids: Collection[str]) -> set[str]:
    """Returns the ids of those tokens that `authenticate` would now refuse."""
    working = Token.objects.filter(user__is_active=True).only("pk").in_bulk(token_ids)
    return set(token_ids) - working.keys()


def topic_of(token_id: str) -> str:
    return f"token.{token_id}"


def announce_end(instance: Token, **kwargs: Any) -> None:
    """Has a deleted token's sockets closed. It receives `post_delete`."""
    pubsub.publish_on_commit(topic_of(instance.pk), {})
