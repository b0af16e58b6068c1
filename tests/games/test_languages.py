"""Each player reads a game in their own language, and may have its letters on the cards."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from core.refusals import Refusal
from games.engine.deals import parse_deal_number
from games.refusals import CommandRefused, NoPause, NotToBeWatched
from games.templatetags import card_diagrams
from games.templatetags.variants import shown
from tests.factories import casual, client_of
from tests.sockets import GameSocket, Socket

PSEUDO = "el-xa"


def in_pseudo(refusal: Refusal):
    with translation.override(PSEUDO):
        text = str(refusal)
    assert text != str(refusal)
    return text


def test_a_refusal_on_the_playing_socket_follows_its_language(server, ada, ben):
    hers = GameSocket(server, casual(ada).game, language=PSEUDO).do("1h")
    his = GameSocket(server, casual(ben).game).do("1h")
    assert his["message"] == "The 6 of spades cannot go home before the Ace of spades."
    assert not re.search("[a-z]{3}", hers["message"])
    assert (hers["reason"], hers["fields"]) == (his["reason"], his["fields"])


def test_a_refusal_inside_another_follows_the_language_but_its_field_does_not():
    with translation.override(PSEUDO):
        told = CommandRefused(number=1, why=NoPause()).as_json()
    assert told["message"].endswith(in_pseudo(NoPause()))
    assert told["fields"]["why"] == "This game cannot be paused."


def test_each_spectator_is_turned_away_in_their_own_language(server, ada):
    path = f"/ws/v1/games/{casual(ada).game.pk}/watch/"
    sockets = [Socket(server, path, language=language) for language in (PSEUDO, "en")]
    for socket in sockets:
        socket.receive()
    client_of(ada).post("/accounts/", {})
    told = [socket.receive()["message"] for socket in sockets]
    assert told == [in_pseudo(NotToBeWatched()), str(NotToBeWatched())]


def test_a_variant_is_worded_for_each_language():
    with translation.override(PSEUDO):
        name = shown("8x2").name
    assert name != shown("8x2").name == "2 free cells"


def test_a_deal_number_may_have_full_width_digits():
    assert parse_deal_number("\uff16\uff11\uff17") == 617


@pytest.mark.parametrize(
    ("letters", "drawn"),
    [("A B D K", "ABDK"), ("A V D R", "AVDR"), ("A J Q K", ""), ("A S C R", ""), ("A B", "")],
)
def test_own_letters_are_offered_if_they_differ_and_can_be_drawn(monkeypatch, letters, drawn):
    monkeypatch.setattr(card_diagrams, "pgettext", lambda context, message: letters)
    deck, form = map(render_to_string, ["games/table/deck.html", "parts/preferences.html"])
    assert "".join(re.findall(r'"own-letter" href="#letter-(.)', deck)) == drawn
    assert (f"Letters on the cards: {letters}" in form) == bool(drawn)
    shapes = set(re.findall(r'id="(.+?)"', deck))
    assert shapes >= {*re.findall(r'href="#(.+?)"', deck), *(f"rank-{rank}" for rank in "AJQK")}
