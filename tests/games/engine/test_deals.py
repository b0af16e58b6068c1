import json

import pytest

from games.engine.cards import DECK
from games.engine.deals import LAST_DEAL, numbered_deal, parse_deal_number, seeded_deal
from games.engine.errors import NoSuchDeal
from tests.reference import DATA


def test_numbered_deals_are_those_of_microsoft_and_freecell_pro():
    layouts = json.loads((DATA / "ms_deals.json").read_text())
    assert len(layouts) == 60
    for number, columns in layouts.items():
        dealt = numbered_deal(int(number)).columns
        assert [[str(card) for card in column] for column in dealt] == columns, number


@pytest.mark.parametrize(
    "text", ["0", "-1", str(LAST_DEAL + 1), "", "1e3", "1.5", "6 17", "٣", "9" * 5000]
)
def test_a_number_out_of_range_is_refused_with_the_range(text):
    with pytest.raises(NoSuchDeal, match="1 to 8,589,934,591"):
        parse_deal_number(text)


def test_a_number_is_read_as_people_write_it():
    assert [parse_deal_number(text) for text in ("11,982", "11.982", "11 982")] == [11982] * 3
    assert parse_deal_number(" #617") == 617


def test_a_seed_fixes_a_shuffle_of_the_whole_deck():
    columns = seeded_deal(b"one").columns
    assert [len(column) for column in columns] == [7, 7, 7, 7, 6, 6, 6, 6]
    assert sorted(card for column in columns for card in column) == sorted(DECK)
    assert seeded_deal(b"one").columns == columns != seeded_deal(b"two").columns
