"""The refusals of signing in without a password, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound
from core.words import gettext_noop


class LastWayIn(NotAllowed):
    wording = gettext_noop("You would have no way left to sign in. Add another first.")
    way_on = gettext_noop("Your account")


class NoPasskeysHere(NotAllowed):
    wording = gettext_noop("Passkeys need an https address, and this page does not have one.")


class TooManyPasskeys(NotAllowed):
    wording = gettext_noop("You can have {most} passkeys at most. Remove one first.")


class NoMailForCodes(NotAllowed):
    wording = gettext_noop("This site sends no mail, so it cannot send a code.")
    way_on = gettext_noop("Sign in another way")


class NoSuchPairing(NotFound):
    wording = gettext_noop("That code is wrong, or no longer works. Check it, or make a new one.")


class PairingTaken(NotAllowed):
    wording = gettext_noop(
        "That code has been used already. Make a new one on the device that is signed in."
    )


class WrongPairingNumber(BadRequest):
    wording = gettext_noop(
        "That is not the number. If your other device does not show one, someone else has asked, "
        "and you should stop."
    )


class NoSuchOwnerLink(NotFound):
    wording = gettext_noop(
        "This is not the owner's link. Use the whole of the last one that the site printed, "
        "or restart it for a new one."
    )


class HasAnOwner(NotAllowed):
    status = 410
    heading = gettext_noop("That link has been used")
    wording = gettext_noop("The site has its owner already.")
