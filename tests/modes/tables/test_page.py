"""A shared game's page, as a seat sees it."""

import re

import pytest
from django.utils.html import strip_tags

from tests.factories import client_of, post
from tests.modes.tables.steps import make_table, move

pytestmark = pytest.mark.django_db


def test_a_guest_is_offered_the_invitation_and_nothing_of_a_solo_game(client, ada):
    table = make_table(ada)
    post(client, f"tables/{table.pk}/join")
    page = client.get(table.get_absolute_url()).text
    assert f"http://testserver/tables/{table.pk}/" in page
    assert [text for text in ("Teach me", "New game", "Challenge a friend") if text in page] == []


def test_the_result_counts_each_seats_moves_that_stand_and_says_who_gave_up(ada, ben):
    table = make_table(ada, ben)
    move(table, 1, "1a")
    move(table, 2, "2b", "3c", "4d", "undo", "resign")
    page = client_of(ada).get(table.get_absolute_url()).text
    people = re.search(r'<div id="result-people">.*?</ul>', page, re.S)[0]
    assert " ".join(strip_tags(people).split()) == "ben gave up this deal. ada 1 move ben 2 moves"
