"""The mistakes among a review's findings, each with its reason in a coach's words.

A reason states what the moves did to the position, and the better line did not. That they were a
mistake at all is the solver's finding; nothing here searches. Reasons are worked out on each
reading and never stored, so an old review has them too, and their wording can change.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from typing_extensions import TypedDict

from core.words import Noun
from games.coach.aims import Aim, Place, aim_of, aims_of, purpose
from games.coach.review.findings import Findings
from games.engine.autoplay import autoplay, is_safe
from games.engine.cards import ACE, Card
from games.engine.history import History
from games.engine.moves import Line, Move, parse_line
from games.engine.names import card_name
from games.engine.piles import HOME
from games.engine.position import Column, Position
from games.engine.rules import play, play_line, positions_along

_SOON = 3  # moves of the better line, past as many as were played
_BEFORE_LONG = 12


class Kind(StrEnum):
    """The kinds of reason that a mistake can have. The values are in the API."""

    CHANGED_NOTHING = "changed_nothing"
    SENT_HOME_EARLY = "sent_home_early"
    FILLED_LAST_CELL = "filled_last_cell"
    GAVE_UP_COLUMN = "gave_up_column"
    BURIED_CARD = "buried_card"
    SPENT_CELLS = "spent_cells"
    SPENT_COLUMN = "spent_column"
    COVERED_CARD = "covered_card"
    MOVED_TWICE = "moved_twice"
    OTHER = "other"


class Reason(TypedDict):
    kind: Kind
    text: str


class _Choice(NamedTuple):
    """A move other than a safe one home, and where it leads once the safe cards have gone."""

    aim: Aim
    settled: Position


def reason_for(before: Position, played: Line, better: Line | None, *, is_own: bool) -> Reason:
    """Returns the most telling reason against `played`. `better` is a win from `before`, if any."""
    return _Comparison(before, played, better, is_own).reason()


def is_automatic(position: Position, move: Move) -> bool:
    """Returns whether autoplay would make the move."""
    return move.target == HOME and is_safe(position, position.pile(move.source)[-1])


def _choices(position: Position, line: Line, most: int) -> list[_Choice]:
    """Returns the line's first moves that autoplay would not make, up to `most`."""
    choices: list[_Choice] = []
    for move in line:
        if len(choices) == most:
            break
        before, position = position, play(position, move)
        if not is_automatic(before, move):
            choices.append(_Choice(aim_of(before, move), autoplay(position)[1]))
    return choices


class _Comparison:
    """The moves that were played, beside as many of the better line.

    Each method that is named after a `Kind` yields that reason's text if it applies. A text's
    number follows that of the moves played. One move cannot fill two cells or two columns.
    """

    def __init__(self, before: Position, played: Line, better: Line | None, is_own: bool) -> None:
        self.before, self.played, self.better = before, played, better
        self.along = positions_along(before, played)
        self.aims = list(map(aim_of, self.along, played))
        # A cell or a column that autoplay gives straight back was never lost.
        self.after = autoplay(self.along[-1])[1]
        count = max(1, len(played) - sum(map(is_automatic, self.along, played)))
        ahead = _choices(before, better or (), count + _BEFORE_LONG)
        self.before_long = [choice.aim for choice in ahead]
        self.soon = self.before_long[: count + _SOON]
        # With no better line to compare, it is enough that the moves made something worse.
        self.instead = ahead[:count][-1].settled if ahead else autoplay(before)[1]
        self.is_own = is_own

    def reason(self) -> Reason:
        """Returns the most telling reason that applies."""
        for kind, describe in [
            (Kind.CHANGED_NOTHING, self._changed_nothing),
            (Kind.SENT_HOME_EARLY, self._sent_home_early),
            (Kind.FILLED_LAST_CELL, self._filled_last_cell),
            (Kind.GAVE_UP_COLUMN, self._gave_up_column),
            (Kind.BURIED_CARD, self._buried_card),
            (Kind.SPENT_CELLS, self._spent_cells),
            (Kind.SPENT_COLUMN, self._spent_column),
            (Kind.COVERED_CARD, self._covered_card),
            (Kind.MOVED_TWICE, self._moved_twice),
        ]:
            if text := next(describe(), None):
                return {"kind": kind, "text": text}
        return {"kind": Kind.OTHER, "text": self._nothing_stands_out()}

    def _changed_nothing(self) -> Iterator[str]:
        if self.along[-1].shape() == self.before.shape():
            # Translators: "This" is one move that was played, in a review of the game.
            yield ngettext(
                "This changed nothing: the same cards could be played as before.",
                "These moves changed nothing: the same cards could be played as before.",
                len(self.played),
            )

    def _sent_home_early(self) -> Iterator[str]:
        sent = {aim.card for aim in self.aims if aim.onto is Place.FOUNDATION}
        for card, holder in aims_of(self.before, self.better) if sent and self.better else ():
            is_home = card.rank <= self.after.foundations[card.suit]
            if isinstance(holder, Card) and holder in sent and not is_home:
                # Translators: "This" is one move that was played, in a review of the game.
                # {holder} is a card, on which {card} has to be put.
                text = ngettext(
                    "This sent {holder:the} home, but the better line still needs it to hold "
                    "{card:the}.",
                    "These moves sent {holder:the} home, but the better line still needs it to "
                    "hold {card:the}.",
                    len(self.played),
                )
                yield text.format(holder=card_name(holder), card=card_name(card))

    def _filled_last_cell(self) -> Iterator[str]:
        had = self.before.empty_cells
        if not (had and self.instead.empty_cells) or self.after.empty_cells:
            return
        if had == 1 and self.is_own:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This filled your last free cell.",
                "These moves filled your last free cell.",
                len(self.played),
            )
        elif had == 1:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This filled the last free cell.",
                "These moves filled the last free cell.",
                len(self.played),
            )
        elif had == len(self.before.cells) == 2:
            text = _("These moves filled both free cells.")
        elif had == len(self.before.cells):
            # Translators: {number} is a word, from "three" to "seven".
            text = _("These moves filled all {number} free cells.")
        elif self.is_own:
            # Translators: {number} is a word, from "two" to "six".
            text = _("These moves filled your last {number} free cells.")
        else:
            # Translators: {number} is a word, from "two" to "six".
            text = _("These moves filled the last {number} free cells.")
        yield text.format(number=apnumber(had))

    def _gave_up_column(self) -> Iterator[str]:
        had, left = self.before.empty_columns, self.after.empty_columns
        if left >= min(had, self.instead.empty_columns):
            return
        if had == 1 and self.is_own:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This gave up your only empty column.",
                "These moves gave up your only empty column.",
                len(self.played),
            )
        elif had == 1:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This gave up the only empty column.",
                "These moves gave up the only empty column.",
                len(self.played),
            )
        elif had - left == 1 and self.is_own:
            # Translators: "This" is one move that was played, in a review of the game.
            # {had} is a word, "two" or more.
            text = ngettext(
                "This gave up one of your {had} empty columns.",
                "These moves gave up one of your {had} empty columns.",
                len(self.played),
            )
        elif had - left == 1:
            # Translators: "This" is one move that was played, in a review of the game.
            # {had} is a word, "two" or more.
            text = ngettext(
                "This gave up one of the {had} empty columns.",
                "These moves gave up one of the {had} empty columns.",
                len(self.played),
            )
        elif self.is_own:
            # Translators: Both numbers are words, "two" or more.
            text = _("These moves gave up {number} of your {had} empty columns.")
        else:
            # Translators: Both numbers are words, "two" or more.
            text = _("These moves gave up {number} of the {had} empty columns.")
        yield text.format(number=apnumber(had - left), had=apnumber(had))

    def _buried_card(self) -> Iterator[str]:
        wanted = (card for column in self.after.columns for card in column)
        for card in sorted(filter(self.after.fits_home, wanted)):
            was, now = _cover(card, self.before), _cover(card, self.after)
            if len(now) <= max(len(was), len(_cover(card, self.instead))):
                continue
            if card.rank == ACE or not self.better or self._is_dug_for(card):
                lid = next(above for above in now if above not in was)
                if was:
                    # Translators: "This" is one move that was played, in a review of the game.
                    text = ngettext(
                        "This buried {card:the} deeper, under {lid:the}.",
                        "These moves buried {card:the} deeper, under {lid:the}.",
                        len(self.played),
                    )
                else:
                    # Translators: "This" is one move that was played, in a review of the game.
                    text = ngettext(
                        "This buried {card:the} under {lid:the}.",
                        "These moves buried {card:the} under {lid:the}.",
                        len(self.played),
                    )
                text = text.format(card=card_name(card), lid=card_name(lid))
                yield text if card.rank == ACE else f"{text} {_holds_up(card.suit)}"

    def _is_dug_for(self, card: Card) -> bool:
        """Returns whether the better line moves the card, or one that covers it, before long."""
        return any(aim.card in (card, *_cover(card, self.before)) for aim in self.before_long)

    def _spent_cells(self) -> Iterator[str]:
        if self.after.empty_cells >= self.before.empty_cells:
            return
        parked = _newly_in(self.after.cells, self.before.cells)
        others = _newly_in(self.instead.cells, (*self.before.cells, *parked))
        if self.instead.empty_cells > self.after.empty_cells:
            more = _("The better line keeps more cells free for now.") if self.better else ""
        elif others:  # a card that both lines park is no fault
            parked = _newly_in(parked, self.instead.cells)
            # Translators: {cards} is one card or several, with a card's forms. They go in cells.
            more = _("The better line parks {cards:the} instead.").format(cards=_listed(others))
        else:
            return
        if parked:
            yield f"{self._cells_spent_on(parked)} {more}".rstrip()

    def _cells_spent_on(self, parked: Sequence[Card]) -> str:
        if len(parked) > 1:
            # Translators: {number} is a word, "two" or more. {cards} is a list with a card's forms.
            text = _("These moves spent {number} free cells on {cards:the}.")
            return text.format(number=apnumber(len(parked)), cards=_listed(parked))
        if self.before.empty_cells > 1:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This spent a free cell on {card:the}.",
                "These moves spent a free cell on {card:the}.",
                len(self.played),
            )
        elif self.is_own:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This spent your last free cell on {card:the}.",
                "These moves spent your last free cell on {card:the}.",
                len(self.played),
            )
        else:
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This spent the last free cell on {card:the}.",
                "These moves spent the last free cell on {card:the}.",
                len(self.played),
            )
        return text.format(card=card_name(parked[0]))

    def _spent_column(self) -> Iterator[str]:
        def founders(aims: Sequence[Aim]) -> list[Card]:
            return [aim.card for aim in aims if aim.onto is Place.EMPTY_COLUMN]

        ours, theirs = founders(self.aims), founders(self.soon)
        if ours and theirs and not set(ours) & set(theirs):
            # Translators: "This" is one move that was played, in a review of the game.
            text = ngettext(
                "This spent an empty column on {card:the}. The better line uses one for "
                "{other:the}.",
                "These moves spent an empty column on {card:the}. The better line uses one for "
                "{other:the}.",
                len(self.played),
            )
            yield text.format(card=card_name(ours[0]), other=card_name(theirs[0]))

    def _covered_card(self) -> Iterator[str]:
        for aim in self.aims:
            card = aim.onto
            if not isinstance(card, Card) or aim in self.soon or not _cover(card, self.after):
                continue
            for other, onto in self.soon:
                if other == card:
                    # Translators: "This" is one move that was played, in a review of the game.
                    text = ngettext(
                        "This covered {card:the}, which the better line soon moves.",
                        "These moves covered {card:the}, which the better line soon moves.",
                        len(self.played),
                    )
                    yield text.format(card=card_name(card))
                elif onto == card and (other, onto) not in self.aims:
                    # Translators: "This" is one move that was played, in a review of the game.
                    text = ngettext(
                        "This covered {card:the}, which the better line needs for {other:the}.",
                        "These moves covered {card:the}, which the better line needs for "
                        "{other:the}.",
                        len(self.played),
                    )
                    yield text.format(card=card_name(card), other=card_name(other))

    def _moved_twice(self) -> Iterator[str]:
        ours, theirs = (
            Counter(aim.card for aim in aims if aim.onto is not Place.FOUNDATION)
            for aims in (self.aims, self.soon)
        )
        for card, times in ours.most_common():
            if times > max(1, theirs[card]):
                if times == 2:
                    text = _("These moves shifted {card:the} twice.")
                else:
                    # Translators: {times} is 3 or more.
                    text = _("These moves shifted {card:the} {times} times.")
                yield text.format(card=card_name(card), times=times)

    def _nothing_stands_out(self) -> str:
        """Says what the better move does, without giving it away unless it goes home."""
        if not self.better:
            return _("No one fault stands out.")
        card, onto = aim_of(self.before, self.better[0])
        if onto is Place.FOUNDATION:
            text = _("No one fault stands out. The better move sends {card:the} home.")
            return text.format(card=card_name(card))
        # Translators: A sentence on that move follows, such as "It frees the Ace of clubs."
        text = _("No one fault stands out, but there is a better move.")
        return f"{text} {purpose(self.before, self.better)}"


def _holds_up(suit: int) -> str:
    return (
        # Translators: "it" is a card that has been buried, of any rank.
        _("The clubs cannot go home without it."),
        # Translators: "it" is a card that has been buried, of any rank.
        _("The diamonds cannot go home without it."),
        # Translators: "it" is a card that has been buried, of any rank.
        _("The hearts cannot go home without it."),
        # Translators: "it" is a card that has been buried, of any rank.
        _("The spades cannot go home without it."),
    )[suit]


def _cover(card: Card, position: Position) -> Column:
    """Returns the cards that lie on `card`."""
    column = next((column for column in position.columns if card in column), (card,))
    return column[column.index(card) + 1 :]


def _newly_in(cells: Sequence[Card | None], earlier: Sequence[Card | None]) -> list[Card]:
    """Returns the cards in `cells` that are not among `earlier`."""
    return [card for card in cells if card and card not in earlier]


def _listed(cards: Sequence[Card]) -> Noun:
    return Noun.all_of(map(card_name, cards))


class Type(StrEnum):
    LOSING_MOVE = "losing_move"
    DETOUR = "detour"
    UNDONE_LOSS = "undone_loss"


class Mistake(NamedTuple):
    type: Type
    move: int  # its first, counted from 1 along the line that it was played in
    before: Position
    played: Line
    better: Line  # a win from `before`, or empty if none was found

    def reason(self, *, is_own: bool) -> Reason:
        return reason_for(self.before, self.played, self.better, is_own=is_own)


class ExplainedMistake(TypedDict):
    type: Type
    move: int
    reason: Reason


class Explained(Findings):
    mistakes: list[ExplainedMistake]


def mistakes_in(history: History, findings: Findings) -> Iterator[Mistake]:
    """Yields the losing move, the detours and the undone losses. A retry names one by index."""
    line = history.line
    positions = positions_along(history.start, line)

    def on_line(type_: Type, move: int, length: int, better: str | None) -> Mistake:
        played = line[move - 1 : move - 1 + length]
        return Mistake(type_, move, positions[move - 1], played, parse_line(better or ""))

    if losing_move := findings["losing_move"]:
        yield on_line(Type.LOSING_MOVE, losing_move, 1, findings["winning_line"])
    for detour in findings["detours"]:
        yield on_line(Type.DETOUR, detour["move"], detour["length"], detour["better"])
    for loss in findings["undone_losses"]:
        *lead, last = parse_line(loss["line"])
        move, before = loss["after"] + len(lead) + 1, play_line(positions[loss["after"]], lead)
        yield Mistake(Type.UNDONE_LOSS, move, before, (last,), parse_line(loss.get("better") or ""))


def explain(history: History, findings: Findings, *, is_own: bool) -> Explained:
    """Returns the findings with their mistakes added, each with its reason."""
    mistakes: list[ExplainedMistake] = [
        {"type": mistake.type, "move": mistake.move, "reason": mistake.reason(is_own=is_own)}
        for mistake in mistakes_in(history, findings)
    ]
    return {**findings, "mistakes": mistakes}
