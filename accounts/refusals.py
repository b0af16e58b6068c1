"""The refusals of accounts, and their wording."""

from core.refusals import BadRequest, BadToken, NotAllowed, NotFound, SignInRequired
from core.words import gettext_noop


class SignInForPreferences(SignInRequired):
    wording = gettext_noop("Sign in to keep preferences on an account.")


class AccountDeleted(SignInRequired):
    wording = gettext_noop("Your account has been deleted.")


class NotInvited(NotAllowed):
    status = 403
    wording = gettext_noop("Accounts on this site are by invitation.")


class NoLongerInvited(NotInvited):
    wording = "{why}"  # in the words of the app that made the invitation


class NoSuchInvitation(NotFound):
    wording = gettext_noop("There is no such invitation. Check that you have the whole link.")


class InvitationEnded(NotAllowed):
    status = 410


class InvitationWithdrawn(InvitationEnded):
    wording = gettext_noop("This invitation has been withdrawn.")


class InvitationUsedUp(InvitationEnded):
    wording = gettext_noop("This invitation has been used up.")


class InvitationExpired(InvitationEnded):
    wording = gettext_noop("This invitation has expired.")


class NoSuchPlayer(NotFound):
    wording = gettext_noop("There is no player of that name.")


class NoSuchPicture(BadRequest):
    wording = gettext_noop("There is no such picture. Choose one of those on your account page.")


class TooManyFollows(NotAllowed):
    wording = gettext_noop("You can follow {most} players at most.")


class TooManyBlocks(NotAllowed):
    wording = gettext_noop("You can block {most} players at most.")


class BlockingOneself(NotAllowed):
    wording = gettext_noop("You cannot block yourself.")


class SignInToBlock(SignInRequired):
    wording = gettext_noop("Sign in to block a player.")


class SignInForInbox(SignInRequired):
    wording = gettext_noop("Sign in to have an inbox.")


class SearchTooLong(BadRequest):
    wording = gettext_noop("A name has {most} characters at most.")


class OwnAccount(NotAllowed):
    wording = gettext_noop("You cannot ban yourself.")


class LastSuperuser(NotAllowed):
    wording = gettext_noop("The site would be left with no superuser. Make another first.")


class AlreadyBanned(NotAllowed):
    wording = gettext_noop("This player is banned already.")


class NotBanned(NotAllowed):
    wording = gettext_noop("This player is not banned.")


class AlreadyConfirmed(NotAllowed):
    wording = gettext_noop("An account has confirmed it already.")


class StaffAccount(NotAllowed):
    wording = gettext_noop("Only a superuser can do that to a staff account.")


class AddressOfStaff(NotAllowed):
    wording = gettext_noop(
        "A staff account has entered that address, so only a superuser can give it away."
    )


class ResetOfBanned(NotAllowed):
    wording = gettext_noop("This player is banned, so could not sign in. Lift the ban first.")


class SignInForTokens(SignInRequired):
    wording = gettext_noop("Sign in to have tokens.")


class PasswordNeeded(SignInRequired):
    wording = gettext_noop(
        "Sign in again, or confirm who you are at /accounts/reauthenticate/, and try again."
    )


class BadTokenName(BadRequest):
    wording = gettext_noop(
        "A token's name is one line of 1 to {most} characters, with no control codes."
    )


class TooManyTokens(NotAllowed):
    wording = gettext_noop("You can have {most} tokens at most. Revoke one first.")


class NoSuchToken(NotFound):
    wording = gettext_noop("You have no such token. It may have been revoked already.")


class MalformedToken(BadToken):
    wording = gettext_noop(
        'Send "Authorization: Bearer", a space, and the whole token, which begins with fct_.'
    )


class UnknownToken(BadToken):
    wording = gettext_noop(
        "This token has been revoked, or was never made here. A new password or a ban revokes "
        "them all."
    )


class NotWithToken(NotAllowed):
    status = 403
    wording = gettext_noop(
        "A token cannot manage the account or its tokens, or take part in a contest."
    )


class SignInForNotifications(SignInRequired):
    wording = gettext_noop("Sign in to get notifications.")


class ForeignEndpoint(BadRequest):
    wording = gettext_noop(
        "The endpoint is not an https address at a push service that this site knows."
    )


class EndpointTooLong(BadRequest):
    wording = gettext_noop("An endpoint has {most} characters at most.")


class KeyNotBase64(BadRequest):
    wording = gettext_noop("The key {key} is not in URL-safe base64.")


class BadPushKey(BadRequest):
    wording = gettext_noop("The key p256dh must have {length} bytes.")


class KeyNotOnCurve(BadRequest):
    wording = gettext_noop("The key p256dh is not a point on the curve P-256.")


class BadPushSecret(BadRequest):
    wording = gettext_noop("The key auth must have {length} bytes.")


class TooManySubscriptions(NotAllowed):
    wording = gettext_noop(
        "You can get notifications on {most} devices at most. Turn the others off on your account "
        "page first."
    )


class NoSuchSubscription(NotFound):
    wording = gettext_noop("You have no such subscription. It may have ended already.")


class NoSuchHour(BadRequest):
    wording = gettext_noop(
        "Choose an hour from 0 to 23 for the reminder, and a time zone from the list."
    )


class BadUnsubscribeLink(NotFound):
    wording = gettext_noop("This link does not work. You can stop the emails on your account page.")
    way_on = gettext_noop("Your account")


class BadGuestName(BadRequest):
    wording = gettext_noop(
        "A name starts with a letter, and has at most {most} letters, digits, spaces, hyphens, "
        "underscores, full stops and apostrophes."
    )


class MixedAlphabets(BadRequest):
    wording = gettext_noop(
        "Write the name in one alphabet, since some letters of two look the same."
    )


class BadUsername(BadRequest):
    wording = gettext_noop(
        "Use 2 to 30 letters, digits, hyphens and underscores, with no spaces, and start with a "
        "letter or digit."
    )


class InvisibleInName(BadRequest):
    wording = gettext_noop("That name has an invisible character. Type it instead of pasting it.")


class MisplacedMark(BadRequest):
    wording = gettext_noop("That name has an accent on no letter, or too many on one.")


class WrongDirection(BadRequest):
    wording = gettext_noop(
        "A name that is written from right to left starts with a letter, ends with a letter or "
        "digit, and has only one kind of digits."
    )


class LikeAnAccount(BadRequest):
    wording = gettext_noop("That name looks too like another player's. Choose another.")


class NameOfAnAccount(BadRequest):
    wording = gettext_noop(
        "“{name}” is the name of an account. Sign in if it is yours, or choose another."
    )


class NameReserved(BadRequest):
    wording = gettext_noop("That name could be taken for the site or its staff. Choose another.")


class WordRefused(BadRequest):
    wording = gettext_noop("That name has a word that this site does not allow. Choose another.")


class AlreadyChoosingName(NotAllowed):
    wording = gettext_noop("This player has to choose a new name already.")
