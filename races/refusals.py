"""The refusals of races, and their wording."""

from core.refusals import BadMessage, NotAllowed, NotFound, SignInRequired


class RoomRefusal(NotAllowed):
    way_on = "Go to the room"


class RaceFull(RoomRefusal):
    code = "race_full"
    wording = "This room is full: a race has {seats} seats."


class RaceStarted(RoomRefusal):
    code = "race_started"
    wording = "This race has started."


class StartedWithoutYou(RaceStarted):
    wording = "This race has started without you. You can watch it."


class NoSuchRoom(NotFound):
    wording = "There is no such room. One that never starts is removed after a day."


class SignInToHost(SignInRequired):
    wording = "Sign in to make a room. Your friends can join as guests."


class BadTimeLimit(BadMessage):
    wording = "A race lasts from {least} to {most} minutes."


class UnknownRoomAction(BadMessage):
    wording = "That is not something to do in a room."


class NoSeat(RoomRefusal):
    wording = "You have no seat in this room."


class TooFewReady(RoomRefusal):
    wording = "A race needs {least} players who are ready."


class NotTheStarter(RoomRefusal):
    wording = "Only {starter} can start without the others."


class NotTheHost(RoomRefusal):
    wording = "Only {host} can change the game."


class NoRematchYet(RoomRefusal):
    wording = "A rematch is for players of this race whose game is over."
