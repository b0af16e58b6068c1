"""The board's page: its address, pasting, finished games, comparisons and link previews."""

import re
from html import unescape

import pytest

from analysis.addresses import MOST_MOVES
from analysis.comparing import compare
from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.engine.variants import parse_variant
from games.models import Game
from games.previews import drawing, serving
from games.wire.states import cards
from tests.factories import DAILY_DEAL, attempt, casual, client_of, do, make_daily, win
from tests.reference import solution

pytestmark = pytest.mark.django_db
STUDY = "/analysis/?length=15&deal=617&moves=83536a.2-4b&at=4"
DEAL = numbered_deal(1)
MIDGAME = play_line(DEAL, parse_line(" ".join(solution(1)[:40])))


def config_at(client, address):
    reply = client.get(address)
    assert reply.status_code == 200, reply.text
    return reply.context["config"]


def refusal_at(client, address):
    reply = client.get(address)
    return reply.status_code, str(reply.context["refusal"])


def pasted(client, text):
    return client.post("/analysis/paste/", {"text": text})["Location"]


def test_an_address_holds_the_tree_and_the_place(client):
    config = config_at(client, f"{STUDY}&fbclid=added-by-a-chat")
    assert config["branches"] == [[0, ["83", "53", "6a"]], [2, ["4b"]]]
    assert (config["deal"], config["at"]) == (617, 4)


def test_an_address_that_is_cut_anywhere_says_so(client):
    for end in range(len("/analysis/?length"), len(STUDY)):
        assert "end of the address is missing" in refusal_at(client, STUDY[:end])[1], STUDY[:end]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("deal=1&moves=1a1a", "Move 2 (1a) is illegal."),
        ("deal=1&moves=1a.0-2h", "Move 1 (2h) of branch 1 is illegal."),
        ("deal=1&moves=1a.2-2b", "Branch 1 begins after move 2"),
        ("deal=1&moves=1a<b>", "“moves”"),
        ("deal=0", "Deal numbers run from"),
        ("deal=1&variant=3x3", "is not a variant"),
        ("board=KKKQ..KSKS.....", "KS (the King of spades) more than once"),
        ("board=KKKJ..KS.....", "QS (the Queen of spades) missing"),
        ("board=KKKK.", "“board”"),
        (f"deal=1&moves=1a{'abba' * (MOST_MOVES // 2)}", "1,000 moves at most"),
    ],
    ids=lambda value: value[:24],
)
def test_an_address_that_is_impossible_or_too_long_says_why(client, query, why):
    status, said = refusal_at(client, f"/analysis/?{query}")
    assert (status, why in said) == (400, True), said


def test_a_paste_opens_at_the_end_of_its_main_line_with_its_branches(client):
    config = config_at(client, pasted(client, "Game 617\n83 53 6a\nBranch after 2: 4b\n1c"))
    assert config["branches"] == [[0, ["83", "53", "6a"]], [2, ["4b", "1c"]]]
    assert config["at"] == 3
    for position in (MIDGAME, numbered_deal(5, parse_variant("10x0"))):
        text = f"Variant: {position.variant}\n{format_board(position)}"
        assert config_at(client, pasted(client, text))["start"] == cards(position)


def test_a_paste_that_is_refused_keeps_its_text(client):
    make_daily()
    for text, why in [("#1\n1a 1a", "is illegal"), (f"#{DAILY_DEAL}", "still being played")]:
        page = client.post("/analysis/paste/", {"text": text}).text
        assert (why in page, f"{text}</textarea>" in page) == (True, True)


def test_a_link_to_an_open_contest_opens_for_nobody(client, ada):
    address = pasted(client, format_board(numbered_deal(DAILY_DEAL)))
    do(attempt(ada, make_daily()), "resign")
    assert [asker.get(address).status_code for asker in (client, client_of(ada))] == [403, 403]


def test_a_finished_game_is_the_trunk_and_an_unfinished_one_is_refused(client, ada):
    play = do(casual(ada, 9), "1a", "2b", "undo", "3b")
    address = f"/analysis/?game={play.game.pk}"
    assert refusal_at(client_of(ada), address) == (409, "Only a game that is over can be reviewed.")
    do(play, "resign")
    config = config_at(client, address)
    assert (config["branches"], config["secret_path"]) == ([[0, ["1a", "3b"]]], None)


def test_a_study_opens_without_a_game_that_is_hidden_gone_or_of_another_deal(client, ada):
    hidden, other = (do(casual(ada, deal), "1a", "resign").game for deal in (617, 9))
    Game.objects.filter(pk=hidden.pk).update(public=False)
    assert config_at(client_of(ada), f"{STUDY}&game={hidden.pk}")["game"]["id"] == hidden.pk
    for game_id in (hidden.pk, other.pk, "gone"):
        config = config_at(client, f"{STUDY}&game={game_id}")
        assert (config["game"], len(config["branches"])) == (None, 2)


def test_an_open_dailys_cards_stay_out_of_the_address(ada, set_time):
    set_time("2030-05-01 12:00")
    game = do(attempt(ada, make_daily()), "1a", "resign").game
    paths = {f"/analysis/?game={game.pk}": "/analysis/", "/daily/2030-05-01/solution/": None}
    for address, path in paths.items():
        assert config_at(client_of(ada), address)["secret_path"] == (path or address)
    set_time("2030-05-02 02:00")
    assert [config_at(client_of(ada), address)["secret_path"] for address in paths] == [None] * 2


def test_two_lines_part_where_they_stay_apart_longest():
    def parting(own, other):
        return compare(DEAL, parse_line(own), parse_line(other))[2:]

    assert parting("1a 2b 3c", "1b 2a 3d") == (None, 0, 0)
    assert parting("1a 2b 3c 4d", "2a 1b 5c") == (2, 2, 1)
    assert parting("1a", "1a 2b 3c") == (1, 0, 2)


def test_a_daily_is_compared_with_the_solver_and_the_days_best(ada, ben):
    daily = make_daily()
    best, longer = win(attempt(ben, daily)), win(attempt(ada, daily), detours=2)

    def review(user, play):
        while (
            reply := client_of(user).get(f"/analysis/review/{play.game.pk}/")
        ).status_code == 202:
            pass
        return " ".join(reply.text.split())

    page = review(ada, longer)
    assert page.count("That cost 4 moves.") == 2
    assert ("s best" in page, '"col">ben<' in page) == (True, True)
    page = review(ben, best)
    assert ("s best" in page, "the same positions" in page) == (False, True)


def test_a_links_picture_has_the_position_on_show_unless_that_is_a_spoiler(client, monkeypatch):
    drawn = []
    monkeypatch.setattr(serving, "drawing_limit", serving.DrawingLimit())
    monkeypatch.setattr(drawing, "png", lambda picture: drawn.append(picture.cards) or b"png")

    def picture_of(address):
        return unescape(re.search('og:image" content="([^"]+)', client.get(address).text)[1])

    of_daily = picture_of(f"/analysis/?deal={DAILY_DEAL}")
    make_daily()
    for address in (picture_of(STUDY), of_daily):
        assert client.get(address).status_code == 200
    assert drawn == [play_line(numbered_deal(617), parse_line("83 53 4b")), None]
