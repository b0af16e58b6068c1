"""What a refusal is, and those that any app may give.

A refusal is a class: a code for programs, and one sentence for the player with fields to fill.
Whoever raises it gives the fields alone. The engine builds on this, so it needs no Django.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self

from core.words import fill, gettext, gettext_noop, in_english

Fields = dict[str, "str | int | Refusal"]


class Refusal(Exception):
    """A request that is turned down, with the sentence that tells the player why."""

    code: str
    status = 400  # over HTTP
    wording = ""  # this, `heading` and `way_on` are marked with `gettext_noop`
    # What puts a field into words, such as a card's name for its code.
    phrases: Mapping[str, Callable[[Any], object]] = {}
    heading = ""  # on a page, in place of its code's
    way_on = ""  # on a page, the label of the link to `url`
    url = ""

    def __init__(self, **fields: "str | int | Refusal") -> None:
        super().__init__()
        self.fields: Fields = fields

    def __str__(self) -> str:
        phrased = {
            name: phrase(self.fields[name])
            for name, phrase in self.phrases.items()
            if name in self.fields
        }
        return fill(gettext(self.wording), self.fields | phrased)

    @property
    def reason(self) -> str:
        """Returns a name that is narrower than the code: `CellTaken` gives "cell_taken"."""
        return re.sub("(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()

    def leading_to(self, url: str | None) -> Self:
        """Sets the page that shows the way on, and returns the refusal."""
        self.url = url or ""
        return self

    def as_json(self) -> dict[str, object]:
        """Returns it for the API. Only the message follows the language."""
        with in_english():
            fields = {
                name: str(value) if isinstance(value, Refusal) else value
                for name, value in self.fields.items()
            }
        return {
            "code": self.code,
            "reason": self.reason,
            "fields": fields,
            "message": str(self),
            **({"url": self.url} if self.url else {}),
        }


class BadMessage(Refusal):
    code = "bad_message"


class BadRequest(Refusal):
    code = "bad_request"


class SignInRequired(Refusal):
    code, status = "sign_in_required", 401


class BadToken(Refusal):
    code, status = "bad_token", 401


class NotFound(Refusal):
    code, status = "not_found", 404


class NotAllowed(Refusal):
    code, status = "not_allowed", 409


class RateLimited(Refusal):
    code, status = "rate_limited", 429
    phrases = {"what": gettext}
    # Translators: {what} is a plural, such as "new games".
    wording = gettext_noop("That is too many {what} in a minute. Wait a little.")


class Unavailable(Refusal):
    code, status = "unavailable", 503
    wording = gettext_noop("The server cannot do that just now. Try again.")


class Overloaded(Unavailable):
    wording = gettext_noop("The site is very busy just now. Try again in a few seconds.")


class NoAnswer(Unavailable):
    wording = gettext_noop(
        "The server took too long. If you were changing something, check whether it changed."
    )


class WrongRole(Unavailable):
    wording = gettext_noop("This server has no pages. The site's host has to send them to another.")


class NotJson(BadRequest):
    wording = gettext_noop("The body is not valid JSON.")


class InvalidField(BadRequest):
    wording = gettext_noop("{field}: {problem}.")


class UnknownTimeZone(BadRequest):
    wording = gettext_noop(
        "{text!r} is not a time zone. Give a name such as Europe/London, or UTC."
    )


class NoSuchRoute(NotFound):
    wording = gettext_noop("There is no such route.")


class CsrfFailed(Refusal):
    code, status = "csrf", 403
    wording = gettext_noop(
        "Send the csrftoken cookie's value as X-CSRFToken, and over https also the site's own "
        "address as Origin."
    )


class WrongMethod(Refusal):
    code, status = "method_not_allowed", 405
    wording = gettext_noop("Use {allowed} here.")


class TooLarge(Refusal):
    code, status = "too_large", 413
    heading = gettext_noop("That is too large")
    wording = gettext_noop("The site takes up to 2.5 MiB in one request. Nothing was stored.")


class AddressTooLong(TooLarge):
    status = 414
    heading = gettext_noop("That address is too long")
    wording = gettext_noop("The site takes an address of up to 16 KiB. Ask for the link again.")


class HeaderTooLong(TooLarge):
    status = 431
    wording = gettext_noop(
        "The site takes a header of up to 16 KiB. In a browser, clear this site's cookies."
    )


class TooSlow(BadRequest):
    status = 408
    wording = gettext_noop("The request came too slowly, and nothing was stored. Try again.")


class BadContentType(BadRequest):
    wording = gettext_noop("The Content-Type header cannot be used. Send forms in UTF-8.")


class HasNul(BadRequest):
    wording = gettext_noop(
        "The request holds a NUL character, which no name or text on this site has."
    )


class NoPrefetch(NotAllowed):
    wording = gettext_noop(
        "This page cannot be loaded ahead of time, since it may start a clock. Reload it."
    )


class NotUpgraded(BadRequest):
    wording = gettext_noop(
        "This is a socket's address, but the request came without its Upgrade header."
    )
