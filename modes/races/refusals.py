"""The refusals of races, and their wording."""

from accounts.guest_labels import for_the_reader
from core.refusals import BadMessage, BadRequest, NotAllowed, NotFound, SignInRequired
from core.words import gettext_noop


class RoomRefusal(NotAllowed):
    way_on = gettext_noop("Go to the room")
    phrases = {"host": for_the_reader, "starter": for_the_reader}


class RaceFull(RoomRefusal):
    code = "race_full"
    wording = gettext_noop("This room is full: a race has {seats} seats.")


class RaceStarted(RoomRefusal):
    code = "race_started"
    wording = gettext_noop("This race has started.")


class StartedWithoutYou(RaceStarted):
    wording = gettext_noop("This race has started without you. You can watch it.")


class NoSuchRoom(NotFound):
    wording = gettext_noop("There is no such room. One that never starts is removed after a day.")


class SignInToHost(SignInRequired):
    wording = gettext_noop("Sign in to make a room. Your friends can join as guests.")


class BadTimeLimit(BadMessage):
    wording = gettext_noop("A race lasts from {least} to {most} minutes.")


class UnknownRoomAction(BadMessage):
    wording = gettext_noop("That is not something to do in a room.")


class NoSeat(RoomRefusal):
    wording = gettext_noop("You have no seat in this room.")


class TooFewReady(RoomRefusal):
    wording = gettext_noop("A race needs {least} players who are ready.")


class NotTheStarter(RoomRefusal):
    wording = gettext_noop("Only {starter} can start without the others.")


class NotTheHost(RoomRefusal):
    wording = gettext_noop("Only {host} can change the game.")


class NotYoursToRemove(NotTheHost):
    wording = gettext_noop("Only {host} can remove a player.")


class NobodyToRemove(RoomRefusal):
    wording = gettext_noop("That seat is your own, or its player has left.")


class KeptOut(RoomRefusal):
    wording = gettext_noop("The host has closed this room to you. You can still watch.")


class BlockingTheHost(KeptOut):
    wording = gettext_noop("You have blocked {host}, who hosts this room. You can still watch.")


class NameInUse(BadRequest):
    wording = gettext_noop("Another guest in this room is called “{name}”. Choose another name.")


class NoSuchDifficulty(BadMessage):
    wording = gettext_noop("The difficulty is easy, medium or hard, or none for any.")


class NoSuchDecider(BadMessage):
    wording = gettext_noop("A race is decided by time or by moves.")


class NoSuchHeadStart(BadMessage):
    wording = gettext_noop("A head start is one of these numbers of minutes: {amounts}.")


class EmptySeat(RoomRefusal):
    wording = gettext_noop("That seat is empty, or its player has left.")


class NoClockByMoves(RoomRefusal):
    wording = gettext_noop(
        "A race by moves has no clock, so it has no head start, and always allows an hour."
    )


class NoRematchYet(RoomRefusal):
    wording = gettext_noop("A rematch is for players of this race whose game is over.")
