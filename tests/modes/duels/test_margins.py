"""The sentences for each way in which a duel can be decided."""

from types import SimpleNamespace

import pytest

from modes.duels.outcomes import margin_of, word_for_inbox, word_for_page


class FakeSide(SimpleNamespace):
    guest_id, has_gone = "", False

    def __str__(self):
        return self.name


def won(elapsed_ms, moves=90):
    return SimpleNamespace(is_won=True, elapsed_ms=elapsed_ms, moves=moves, cards_home=52)


def gave_up(cards_home):
    return SimpleNamespace(is_won=False, elapsed_ms=1000, moves=5, cards_home=cards_home)


def sides(adas, bens):
    ada, ben = FakeSide(name="ada", entrant=adas), FakeSide(name="ben", entrant=bens)
    ada.rival, ben.rival = ben, ada
    return ada, ben


def sentences(side, outcome):
    return [
        word_for_inbox(outcome, margin_of(side)._asdict()),
        word_for_page(side, outcome, is_reader=True),
        word_for_page(side, outcome, is_reader=False),
    ]


@pytest.mark.parametrize(
    ("winners", "losers", "how"),
    [
        (gave_up(7), gave_up(3), "on cards home, 7 to 3"),
        (won(9000), gave_up(3), "as the only one to finish"),
        (won(9000), won(9004), "by 0.004 seconds"),
        (won(9000), won(21_300), "by 12.3 seconds"),
        (won(9000), won(69_000), "by 1:00.0"),
        (won(9000, moves=80), won(9000), "on moves, in the same time"),
        (won(9000), won(9000), "by finishing first"),
    ],
)
def test_a_win_is_worded_for_each_reader(winners, losers, how):
    ada, ben = sides(winners, losers)
    assert sentences(ada, "won") == [
        f"You won {how}.",
        f"You beat ben {how}.",
        f"ada beat ben {how}.",
    ]
    assert sentences(ben, "lost") == [f"They won {how}.", f"ada won {how}.", f"ada won {how}."]


@pytest.mark.parametrize(("count", "cards"), [(0, "0 cards"), (1, "1 card"), (2, "2 cards")])
def test_a_draw_is_worded_for_each_reader(count, cards):
    ada, _ = sides(gave_up(count), gave_up(count))
    assert sentences(ada, "drawn") == [
        f"You drew with {cards} home each.",
        f"You drew with ben with {cards} home each.",
        f"ada drew with ben with {cards} home each.",
    ]
