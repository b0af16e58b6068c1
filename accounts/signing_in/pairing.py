"""Signing in one device from another.

The signed-in device shows a code. The first to ask with it is shown a number, and is signed in
once that number has been typed on the other. So a code that is overseen is not enough.
"""

import datetime as dt
import secrets
from typing import cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Pairing, User
from accounts.signing_in import devices, sessions
from accounts.signing_in.refusals import NoSuchPairing, PairingTaken, WrongPairingNumber
from accounts.visitors import Visitor
from core.database import one_at_a_time
from core.limits import Allowance
from core.words import gettext_noop

LASTS = dt.timedelta(minutes=5)  # for each step
CODES = Allowance(gettext_noop("codes"), per_player=15, per_address=30)

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, they spell nothing
_ASKED_WITH = "pairing_code"  # in the session of the device that asks


def offer(request: HttpRequest) -> None:
    """Makes a code for this device to show, in place of any that the player had."""
    CODES.spend(Visitor.of(request))
    user = cast(User, request.user)
    with one_at_a_time("pairing"):
        Pairing.objects.filter(user=user).delete()
        Pairing.objects.create(
            code=get_random_string(8, _LETTERS),
            user=user,
            number=str(10 + secrets.randbelow(90)),
            expires_at=timezone.now() + LASTS,
            **sessions.stamp_of(request),
        )


def offered_by(request: HttpRequest) -> QuerySet[Pairing]:
    return _unexpired().filter(user=request.user.pk, session_key=request.session.session_key)


def find(request: HttpRequest, typed: str) -> Pairing:
    """Returns the pairing with that code, if this device may still use it."""
    code = "".join(filter(str.isalpha, typed.upper()))
    is_own = request.session.get(_ASKED_WITH) == code
    if not is_own:
        CODES.spend(Visitor.of(request))
    pairing = _unexpired().select_related("user").filter(code=code).first()
    if not pairing or sessions.ended(
        [sessions.Credentials(pairing.session_key, pairing.user_id, pairing.password_mark)]
    ):
        raise NoSuchPairing
    if pairing.step == Pairing.Step.USED or (pairing.step != Pairing.Step.SHOWN and not is_own):
        raise PairingTaken
    return pairing


def ask(request: HttpRequest, pairing: Pairing) -> None:
    """Takes the code for this device, unless another has just done so."""
    _advance(pairing, Pairing.Step.ASKED, device=devices.name_of(request))
    request.session[_ASKED_WITH] = pairing.code


def withdraw(request: HttpRequest) -> None:
    """Ends the pairing that this device has asked for, if there is one."""
    Pairing.objects.filter(code=request.session.pop(_ASKED_WITH, "")).delete()


def approve(request: HttpRequest, number: str) -> None:
    """Lets in the device that has asked, if `number` is the one that it shows."""
    pairing = offered_by(request).first()
    if pairing and pairing.step == Pairing.Step.ASKED:
        CODES.spend(Visitor.of(request))
        if number.strip() != pairing.number:
            raise WrongPairingNumber
        _advance(pairing, Pairing.Step.APPROVED)


def use(request: HttpRequest, pairing: Pairing) -> None:
    """Uses up an approved pairing. Its device can then be signed in."""
    _advance(pairing, Pairing.Step.USED)
    del request.session[_ASKED_WITH]


def forget_expired() -> None:
    Pairing.objects.filter(expires_at__lt=timezone.now()).delete()


def _unexpired() -> QuerySet[Pairing]:
    return Pairing.objects.filter(expires_at__gt=timezone.now())


def _advance(pairing: Pairing, step: str, **fields: str) -> None:
    """Moves a pairing on, unless another request has moved or ended it since it was read."""
    unchanged = Pairing.objects.filter(pk=pairing.pk, step=pairing.step)
    if not unchanged.update(step=step, expires_at=timezone.now() + LASTS, **fields):
        raise PairingTaken
