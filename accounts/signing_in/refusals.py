"""The refusals of signing in without a password, and their wording."""

from core.refusals import BadRequest, NotAllowed, NotFound


class LastWayIn(NotAllowed):
    wording = "You would have no way left to sign in. Add another first."
    way_on = "Your account"


class NoPasskeysHere(NotAllowed):
    wording = "Passkeys need an https address, and this page does not have one."


class TooManyPasskeys(NotAllowed):
    wording = "You can have {most} passkeys at most. Remove one first."


class NoMailForCodes(NotAllowed):
    wording = "This site sends no mail, so it cannot send a code."
    way_on = "Sign in another way"


class NoSuchPairing(NotFound):
    wording = "That code is wrong, or no longer works. Check it, or make a new one."


class PairingTaken(NotAllowed):
    wording = "That code has been used already. Make a new one on the device that is signed in."


class WrongPairingNumber(BadRequest):
    wording = (
        "That is not the number. If your other device does not show one, someone else has asked, "
        "and you should stop."
    )


class NoSuchOwnerLink(NotFound):
    wording = (
        "This is not the owner's link. Use the whole of the last one that the site printed, "
        "or restart it for a new one."
    )


class HasAnOwner(NotAllowed):
    status = 410
    heading = "That link has been used"
    wording = "The site has its owner already."
