"""The refusals of races, and their wording."""

from core.refusals import BadMessage, BadRequest, NotAllowed, NotFound, SignInRequired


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


class NotYoursToRemove(NotTheHost):
    wording = "Only {host} can remove a player."


class NobodyToRemove(RoomRefusal):
    wording = "That seat is your own, or its player has left."


class KeptOut(RoomRefusal):
    wording = "The host has closed this room to you. You can still watch."


class BlockingTheHost(KeptOut):
    wording = "You have blocked {host}, who hosts this room. You can still watch."


class NameInUse(BadRequest):
    wording = "Another guest in this room is called “{name}”. Choose another name."


class NoSuchDifficulty(BadMessage):
    wording = "The difficulty is easy, medium or hard, or none for any."


class NoSuchDecider(BadMessage):
    wording = "A race is decided by time or by moves."


class NoSuchHeadStart(BadMessage):
    wording = "A head start is one of these numbers of minutes: {amounts}."


class EmptySeat(RoomRefusal):
    wording = "That seat is empty, or its player has left."


class NoClockByMoves(RoomRefusal):
    wording = "A race by moves has no clock, so it has no head start, and always allows an hour."


class NoRematchYet(RoomRefusal):
    wording = "A rematch is for players of this race whose game is over."
