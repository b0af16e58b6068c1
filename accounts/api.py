"""The API's routes under /me: preferences, the inbox, push subscriptions, blocks and tokens."""

import datetime as dt

from allauth.core.exceptions import ReauthenticationRequired
from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Field, Query, Router, Schema, Status

from accounts import inbox, relations
from accounts.access import tokens
from accounts.access.callers import ANYONE, SESSION_OR_TOKEN
from accounts.models import Token, User
from accounts.notifications import choices, devices
from accounts.players import find_player
from accounts.preferences import Preferences
from accounts.refusals import (
    PasswordNeeded,
    SignInForInbox,
    SignInForNotifications,
    SignInForPreferences,
    SignInForTokens,
    SignInToBlock,
)
from core.api import PageNumber, or_error, rows_on_page
from core.refusals import SignInRequired

router = Router(tags=["accounts"])


class Me(Schema):
    username: str | None


class InboxEntry(Schema):
    kind: str
    text: str
    url: str
    at: dt.datetime
    read: bool


class Inbox(Schema):
    unread: int
    total: int
    entries: list[InboxEntry]


class PushKeys(Schema):
    p256dh: str
    auth: str


class NewSubscription(Schema):
    endpoint: str = Field(description="An https address at a push service that the site knows.")
    keys: PushKeys


class Subscribed(Schema):
    id: str


class Unsubscribed(Schema):
    unsubscribed: bool = True


class Blocking(Schema):
    blocked: bool


class NewToken(Schema):
    name: str = Field(description=f"One line of 1 to {Token.LONGEST_NAME} characters.")


class ListedToken(Schema):
    id: str
    name: str
    created_at: dt.datetime
    last_used_at: dt.datetime | None = Field(description="To within a minute.")


class MadeToken(ListedToken):
    token: str = Field(description="No other answer has it.")


class Tokens(Schema):
    total: int
    entries: list[ListedToken]


class Revoked(Schema):
    revoked: bool = True


@router.get("/me", response=or_error({200: Me}), auth=ANYONE)
def me(request: HttpRequest) -> Me:
    """Says who is signed in. Also sets the `csrftoken` cookie, for writes without a token."""
    get_token(request)
    return Me(username=request.user.get_username() or None)


@router.patch("/me/preferences", response=or_error({200: Preferences}))
def change_preferences(request: HttpRequest, changes: Preferences) -> Preferences:
    """Stores the preferences that are given, and leaves the others as they are."""
    user_id = _signed_in(request, SignInForPreferences).pk
    given = changes.model_dump(exclude_unset=True)
    return choices.change_preferences(user_id, given, restart="remind_at" in given).preferences


@router.post("/me/push-subscriptions", response=or_error({201: Subscribed}))
def subscribe_to_push(request: HttpRequest, asked: NewSubscription) -> Status[Subscribed]:
    """Sends this browser what the preferences ask for, for as long as its session lasts."""
    _signed_in(request, SignInForNotifications)
    device = devices.subscribe(request, asked.endpoint, asked.keys.p256dh, asked.keys.auth)
    return Status(201, Subscribed(id=device.pk))


@router.delete("/me/push-subscriptions/{subscription_id}", response=or_error({200: Unsubscribed}))
def unsubscribe_from_push(request: HttpRequest, subscription_id: str) -> Unsubscribed:
    devices.unsubscribe(_signed_in(request, SignInForNotifications), subscription_id)
    return Unsubscribed()


@router.get("/me/inbox", response=or_error({200: Inbox}), auth=SESSION_OR_TOKEN)
def read_inbox(request: HttpRequest, query: Query[PageNumber]) -> Inbox:
    """Lists the notices, newest first. It marks nothing as read."""
    user = _signed_in(request, SignInForInbox)
    shown, total = rows_on_page(inbox.notices_of(user.pk), query.page, inbox.PAGE_SIZE)
    entries = [InboxEntry(**inbox.as_json(notice)) for notice in shown]
    return Inbox(unread=inbox.unread_count(user.pk), total=total, entries=entries)


@router.post("/me/inbox/read", response=or_error({200: Inbox}), auth=SESSION_OR_TOKEN)
def mark_inbox_read(request: HttpRequest) -> Inbox:
    """Marks every notice as read, and lists the first page."""
    inbox.mark_read(_signed_in(request, SignInForInbox).pk)
    return read_inbox(request, PageNumber())


@router.put("/me/blocks/{username}", response=or_error({200: Blocking}))
def block(request: HttpRequest, username: str) -> Blocking:
    """Stops challenges and pairing between the two, and notices from that player."""
    relations.block(_signed_in(request, SignInToBlock), find_player(username))
    return Blocking(blocked=True)


@router.delete("/me/blocks/{username}", response=or_error({200: Blocking}))
def unblock(request: HttpRequest, username: str) -> Blocking:
    relations.unblock(_signed_in(request, SignInToBlock), find_player(username))
    return Blocking(blocked=False)


@router.post("/me/tokens", response=or_error({201: MadeToken}))
def make_token(request: HttpRequest, asked: NewToken) -> Status[MadeToken]:
    """Makes a token. The session must have given its password in the last 5 minutes."""
    _signed_in(request, SignInForTokens)
    try:
        token, secret = tokens.make_on_request(request, asked.name)
    except ReauthenticationRequired:
        raise PasswordNeeded from None
    return Status(201, MadeToken(**dict(ListedToken.from_orm(token)), token=secret))


@router.get("/me/tokens", response=or_error({200: Tokens}))
def list_tokens(request: HttpRequest, query: Query[PageNumber]) -> Tokens:
    """Lists the tokens, newest first. One page holds them all."""
    theirs = _signed_in(request, SignInForTokens).tokens.all()
    shown, total = rows_on_page(theirs, query.page, tokens.MOST_TOKENS)
    return Tokens(total=total, entries=shown)


@router.delete("/me/tokens/{token_id}", response=or_error({200: Revoked}))
def revoke_token(request: HttpRequest, token_id: str) -> Revoked:
    """Revokes a token, and closes its sockets."""
    tokens.revoke(_signed_in(request, SignInForTokens), token_id)
    return Revoked()


def _signed_in(request: HttpRequest, refusal: type[SignInRequired]) -> User:
    """Returns the signed-in player, or raises `refusal`."""
    if not isinstance(request.user, User):
        raise refusal
    return request.user
