"""Every reason is true of its positions, by checks that read its sentence and replay its moves."""

import random
import re
from collections import Counter
from typing import NamedTuple

from games.coach.aims import rest_of_win
from games.coach.review.mistakes import Kind, reason_for
from games.engine.autoplay import autoplay, is_safe
from games.engine.cards import DECK, Card
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.names import card_name
from games.engine.position import Position
from games.engine.rules import legal_moves, moving_cards, play, play_line, positions_along
from tests.reference import solution, variant_wins

BY_NAME = {str(card_name(card)): card for card in DECK}
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]


class Made(NamedTuple):
    card: Card
    onto: Card | str  # or "home", "cell" or "empty"
    is_safe: bool
    after: Position


def made(position, line):
    for move in line:
        card, after = moving_cards(position, move)[0], play(position, move)
        if move.target.isalpha():
            onto = "home" if move.target == "h" else "cell"
        else:
            onto = next(reversed(position.pile(move.target)), "empty")
        yield Made(card, onto, onto == "home" and is_safe(position, card), after)
        position = after


def over(card, position):
    return [
        above for pile in position.columns if card in pile for above in pile[pile.index(card) + 1 :]
    ]


class Case:
    def __init__(self, before, played, better):
        self.before, self.played, self.better = before, played, better
        self.ours = list(made(before, played))
        self.after = autoplay(self.ours[-1].after)[1]
        self.theirs = [step for step in made(before, better or ()) if not step.is_safe]
        count = max(1, sum(not step.is_safe for step in self.ours))
        self.soon = self.theirs[: count + 3]
        self.instead = autoplay(self.theirs[:count][-1].after if self.theirs else before)[1]

    def changed_nothing(self, text):
        assert play_line(self.before, self.played).shape() == self.before.shape()

    def sent_home_early(self, text, sent, held):
        assert (sent, "home") in [step[:2] for step in self.ours]
        assert (held, sent) in [step[:2] for step in self.theirs]
        assert self.after.foundations[held.suit] < held.rank

    def filled_last_cell(self, text):
        had = self.before.empty_cells
        assert self.after.empty_cells == 0 < min(had, self.instead.empty_cells)
        said = re.search("filled (.*) free cell", text)[1]
        assert said in ("your last" + f" {NUMBERS[had]}" * (had > 1), f"all {NUMBERS[had]}", "both")
        assert said.startswith("your") or had == len(self.before.cells)
        assert said != "both" or had == 2

    def gave_up_column(self, text):
        had, left = self.before.empty_columns, self.after.empty_columns
        assert left < min(had, self.instead.empty_columns)
        assert ("only" if had == 1 else f"{NUMBERS[had - left]} of your {NUMBERS[had]}") in text

    def buried_card(self, text, card, lid):
        was, now = over(card, self.before), over(card, self.after)
        assert self.after.foundations[card.suit] == card.rank - 1
        assert lid in set(now) - set(was)
        assert len(now) > max(len(was), len(over(card, self.instead)))
        assert ("deeper" in text) == bool(was)

    def spent_cells(self, text, *cards):
        parked = set(self.after.cells) - {None, *self.before.cells}
        if "instead" in text:
            parked -= set(self.instead.cells)
        assert set(cards[: len(parked)]) == parked
        assert self.after.empty_cells < self.before.empty_cells
        assert re.search("a free|last free" if len(parked) == 1 else NUMBERS[len(parked)], text)
        assert "last" not in text or not self.after.empty_cells
        assert "keeps more" not in text or self.instead.empty_cells > self.after.empty_cells
        assert set(cards[len(parked) :]) <= set(self.instead.cells) - parked

    def spent_column(self, text, ours, theirs):
        assert (ours, "empty") in {step[:2] for step in self.ours} - {
            step[:2] for step in self.soon
        }
        assert (theirs, "empty") in [step[:2] for step in self.soon]

    def covered_card(self, text, card, needing=None):
        assert over(card, self.after)
        assert any(step.onto == card for step in self.ours)
        if needing:
            assert (needing, card) in [step[:2] for step in self.soon]
            assert (needing, card) not in [step[:2] for step in self.ours]
        else:
            assert card in [step.card for step in self.soon]

    def moved_twice(self, text, card):
        times = sum(step.card == card and step.onto != "home" for step in self.ours)
        assert text.endswith("twice." if times == 2 else f" {times} times.")

    def other(self, text, *cards):
        assert ("better move" in text) == bool(self.better)
        first = self.better and self.better[0]
        if "frees" in text:
            assert (after := play(self.before, first)).fits_home(cards[0])
            assert after.pile(first.source)[-1] == cards[0]
        elif "uncovers" in text:
            assert play(self.before, first).pile(first.source)[-1] == cards[0]
        elif "empties" in text or "clears" in text:
            assert not play(self.before, first).pile(first.source)
        elif "sends" in text or "digs" in text:
            assert (cards[0], "home") in [step[:2] for step in made(self.before, self.better[:9])]
        elif cards:
            assert cards[0] in [step.card for step in made(self.before, self.better[:9])]


def wins():
    yield from ((numbered_deal(deal), parse_line(" ".join(solution(deal)))) for deal in range(1, 9))
    yield from list(variant_wins().values())[::4]


def strayings(dice):
    """From positions along real wins: a few moves at random, and the rest of the win."""
    for start, win in wins():
        positions = positions_along(start, win)
        for index in dice.choices(range(len(win)), k=30):
            position, played = positions[index], []
            while len(played) < dice.choice([1, 1, 2, 5]) and (moves := legal_moves(position)):
                weights = [10 if move.target == "h" else 1 for move in moves]
                played += dice.choices(moves, weights)
                position = play(position, played[-1])
            if played:
                yield positions[index], tuple(played), win[index:] if dice.random() < 0.9 else None


def test_every_reason_is_true_of_its_positions():
    seen = Counter()
    for before, played, better in strayings(random.Random(17)):
        reason = reason_for(before, played, better, is_own=True)
        text = reason["text"]
        cards = [BY_NAME[name] for name in re.findall(r"the (\w+ of (?:[cdhs]\w+s))", text)]
        getattr(Case(before, played, better), reason["kind"])(text, *cards)
        assert text.startswith(("This " if len(played) == 1 else "These moves ", "No one fault"))
        seen[reason["kind"]] += 1
    assert seen.keys() == set(Kind)


def test_a_win_is_followed_through_another_cell_or_in_another_order():
    dice, followed = random.Random(4), 0
    for start, win in wins():
        index = dice.randrange(len(win) // 2, len(win))
        position, rest = play_line(start, win[:index]), win[index:]
        for move in legal_moves(position):
            if (found := rest_of_win(position, rest, move)) is not None:
                assert play_line(position, (move, *found)).is_won
                assert len(found) == len(rest) - 1
                followed += move != rest[0]
    assert followed > 3
