from dataclasses import replace
from itertools import combinations

import pytest

from games.engine.cards import Card
from games.engine.deal_numbers import number_of
from games.engine.deals import LAST_DEAL, numbered_deal, seeded_deal
from games.engine.likeness import Likeness, fingerprint
from games.engine.moves import parse_line
from games.engine.rules import positions_along
from tests.reference import solution


@pytest.mark.parametrize("number", [1, 65536, 999_999, 2**31 - 1, 2**31 + 5, 6825625742, LAST_DEAL])
def test_a_numbered_deal_is_recognised_from_its_columns(number):
    found = number_of(numbered_deal(number))
    assert numbered_deal(found) == numbered_deal(number)


def test_it_is_recognised_with_its_columns_reordered_and_its_colours_exchanged():
    deal = numbered_deal(617)
    columns = [deal.columns[index] for index in (2, 0, 3, 1, 7, 4, 6, 5)]
    disguised = tuple(tuple(Card(rank, suit ^ 1) for rank, suit in column) for column in columns)
    assert number_of(replace(deal, columns=disguised)) == 617


def test_a_secret_shuffle_has_no_number():
    assert number_of(seeded_deal(b"no number")) is None


def test_unrelated_deals_are_not_alike():
    deals = [seeded_deal(bytes([seed])) for seed in range(60)]
    likenesses = {deal: Likeness(deal) for deal in deals}
    assert all(likenesses[deal].is_found_in(deal) for deal in deals)
    assert not any(likenesses[one].is_found_in(other) for one, other in combinations(deals, 2))


def test_no_position_along_a_win_is_taken_for_another_deal():
    others = [fingerprint(seeded_deal(bytes([seed]))) for seed in range(100)]
    for deal in range(1, 6):
        along = positions_along(numbered_deal(deal), parse_line(" ".join(solution(deal))))
        assert not any(Likeness(position).is_found_among(others) for position in along)
