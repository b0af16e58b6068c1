import datetime as dt
import json
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from urllib.request import Request, urlopen
from zipfile import ZipFile

import pytest
from django.test import Client

from core.refusals import NotAllowed
from games.engine.boards import format_board
from games.models import Game, Result
from games.play.endings import set_voided
from games.play.loaded import Play
from games.solver.solving import difficulty_of
from modes.streaks import dealing
from modes.streaks.models import Streak
from tests.factories import (
    SESSION_COOKIE,
    admin_action,
    casual,
    client_of,
    do,
    make_user,
    play_streak,
    post,
    session_key,
    streak_game,
    win,
)


def record(user, variant="8x4"):
    return tuple(client_of(user).get(f"/api/v1/streaks/{variant}").json().values())


def board(by, variant="8x4"):
    page = Client().get(f"/api/v1/leaderboards/streaks/{variant}?by={by}").json()
    return [(entry["username"], entry["value"]) for entry in page["entries"]]


def void(play, voided=True):
    set_voided(Result.objects.get(game=play.game), voided=voided, reason="why")


def test_a_deal_cannot_be_skipped_and_waits(ada, set_time, time_machine):
    set_time("2030-05-01 12:00")
    first = post(client_of(ada), "games", {"streak": "8x2"})
    state = first.json()
    assert (first.status_code, state["kind"], state["variant"]) == (201, "streak", "8x2")
    allowed = [state[f"{action}_allowed"] for action in ("undo", "help", "pause")]
    assert (state["deal"], allowed) == (None, [False, False, True])
    time_machine.shift(dt.timedelta(days=900))
    again = post(client_of(ada), "games", {"streak": "8x2"})
    assert (again.status_code, again.json()["id"]) == (200, state["id"])
    assert post(client_of(ada), "games", {"streak": "8x4"}).status_code == 201


@pytest.mark.parametrize("word", ["undo", "restart", "hint"])
def test_there_is_no_way_back_and_no_help(ada, word):
    with pytest.raises(NotAllowed):
        do(streak_game(ada), "1a", "pause", "resume", word)


def test_a_guest_and_a_variant_that_is_not_offered_are_refused(ada):
    assert post(Client(), "games", {"streak": "8x4"}).status_code == 401
    reply = Client().post("/games/new/", {"streak": "8x2"})
    assert reply.url == "/accounts/login/?next=/streak/%3Fvariant%3D8x2"
    for name in ("8x0", "nonsense"):
        assert post(client_of(ada), "games", {"streak": name}).json()["code"] == "bad_variant"
        for path in (
            "/api/v1/streaks/{}",
            "/api/v1/leaderboards/streaks/{}",
            "/streak/?variant={}",
            "/leaderboards/streaks/?variant={}",
        ):
            assert client_of(ada).get(path.format(name)).status_code == 400


def test_wins_add_up_and_giving_up_ends_it_in_that_variant_alone(ada):
    assert record(ada) == (0, 0)
    play_streak(ada, "w", "10x1")
    for outcome, expected in zip("wwlw", [(1, 1), (2, 2), (0, 2), (1, 2)], strict=True):
        play_streak(ada, outcome)
        assert record(ada) == expected
    assert record(ada, "10x1") == (1, 1)


def test_deals_get_harder_and_start_easy_again(ada):
    plays = play_streak(ada, "w" * 15 + "ll")
    found = [difficulty_of(play.history.start) for play in plays]
    assert [*found[:15], found[16]] == ["easy"] * 5 + ["medium"] * 10 + ["easy"]
    assert dealing.difficulty_after(15) is None
    assert len({play.history.start for play in plays}) == len(plays)


def test_a_void_recounts_and_a_restore_puts_it_back(ada, root):
    plays = play_streak(ada, "wwwlww")
    waiting = streak_game(ada).game
    admin_action(root, "games/result", "void", plays[1].game, reason="A bot")
    assert (record(ada), board("best")) == ((2, 2), [("ada", 2)])
    assert "Staff voided" in Client().get(f"/streak/{plays[0].game.pk}/").text
    assert "in a row" not in client_of(ada).get(plays[1].game.get_absolute_url()).text
    void(plays[1], voided=False)
    assert record(ada) == (2, 3)
    void(plays[3])
    assert record(ada) == (5, 5)
    assert "<b>5</b> in a row" in client_of(ada).get(waiting.get_absolute_url()).text
    link = client_of(root).get("/admin/win_streaks/streak/").text.split('">Its results')[0]
    listed = client_of(root).get(link.rpartition('"')[2].replace("&amp;", "&"))
    assert listed.context["cl"].result_count == len(plays)


def test_the_leaderboards(ada, ben, set_time, time_machine):
    set_time("2030-05-01 12:00")
    play_streak(ada, "wwlw")
    time_machine.shift(dt.timedelta(days=10))
    play_streak(ben, "ww")
    play_streak(make_user("cy"), "l")
    assert board("current") == [("ben", 2), ("ada", 1)]
    assert (board("best"), board("best", "8x2")) == ([("ada", 2), ("ben", 2)], [])
    time_machine.shift(dt.timedelta(days=4, minutes=2))
    assert (board("current"), record(ada)) == ([("ben", 2)], (1, 2))
    play_streak(ada, "w")
    assert board("current") == [("ben", 2), ("ada", 2)]
    assert Client().get("/leaderboards/streaks/?by=current").context["leaderboard"].total == 2
    ben.delete()
    assert board("best") == [("ada", 2)]


def test_its_cards_are_its_players_alone_until_it_is_over(ada, ben):
    play = do(streak_game(ada), "1a")
    paths = [f"/api/v1/games/{play.game.pk}{suffix}" for suffix in ("", "/history", "/export")]
    for path in paths:
        assert client_of(ben).get(path).json()["reason"] == "streak_game_in_play"
    text = format_board(play.history.position)
    assert post(client_of(ada), "games", {"text": text}).json()["code"] == "spoiler"
    do(play, "resign")
    assert [client_of(ben).get(path).status_code for path in paths] == [200] * 3
    assert post(client_of(ada), "games", {"text": text}).status_code == 201


def test_nor_can_its_player_import_where_it_has_got_to(ada):
    play = streak_game(ada)
    do(play, *play.game.layout.solution.split()[:25])
    reply = post(client_of(ada), "games", {"text": format_board(play.history.position)})
    assert reply.json()["reason"] == "import_of_own_contest"


def test_a_waiting_game_is_among_those_to_continue(ada):
    assert streak_game(ada).game.get_absolute_url() in client_of(ada).get("/").text


def test_a_waiting_game_does_not_keep_the_solver_from_other_imports(ada):
    streak_game(ada)
    game_id = post(client := client_of(ada), "games", {"text": "#1"}).json()["id"]
    do(Play.load(Game.objects.get(pk=game_id)), "hint")
    assert client.get(f"/api/v1/games/{game_id}/verdict").json()["verdict"] == "winnable"


def test_the_page_of_a_run_has_its_games_and_no_others(ada, ben):
    plays = play_streak(ada, "wlwwlw")
    page = client_of(ben).get(f"/streak/{plays[2].game.pk}/")
    assert [result.game for result in page.context["page"]] == [play.game for play in plays[4:1:-1]]
    assert "It ended at 2" in page.text
    assert "Start a new streak" not in page.text
    assert "1 in a row, and counting" in client_of(ada).get(f"/streak/{plays[5].game.pk}/").text
    assert Client().get(f"/streak/{casual(ada).game.pk}/").status_code == 404


def test_it_is_on_the_profile_and_in_the_download(ada):
    plays = play_streak(ada, "wwl", "8x6")
    unseen = streak_game(ada, "8x6").game
    assert "<dd>best 2</dd>" in Client().get("/players/ada/").text
    archive = ZipFile(BytesIO(b"".join(client_of(ada).post("/accounts/data/").streaming_content)))
    streak = json.loads(archive.read("streaks.jsonl"))
    assert (streak["variant"], streak["current"], streak["best"]) == ("8x6", 0, 2)
    assert [entry["game"] for entry in streak["games"]] == [
        *(play.game.pk for play in plays),
        unseen.pk,
    ]
    assert unseen.pk not in archive.read("games.jsonl").decode()


def test_a_game_that_is_won_while_the_next_is_shuffled_is_counted_first(ada, monkeypatch):
    play_streak(ada, "wwww")
    shuffle = dealing.fresh_layout

    def meanwhile(*arguments):
        monkeypatch.setattr(dealing, "fresh_layout", shuffle)
        win(streak_game(ada))
        return shuffle(*arguments)

    monkeypatch.setattr(dealing, "fresh_layout", meanwhile)
    game = streak_game(ada).game
    assert (game.layout.difficulty, game.streak_game.wins_before) == ("medium", 5)


def ask_at_once(sites, user):
    key, token = session_key(user), "a" * 32
    headers = {
        "Cookie": f"{SESSION_COOKIE}={key}; csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": "application/json",
    }

    def ask(site):
        request = Request(f"{site.url}/api/v1/games", b'{"streak": "8x1"}', headers)
        with urlopen(request, timeout=60) as reply:
            return reply.status, json.load(reply)["id"]

    for dealt in (1, 2, 3):
        with ThreadPoolExecutor(len(sites)) as threads:
            statuses, ids = zip(*threads.map(ask, sites), strict=True)
        assert (sorted(statuses), len(set(ids))) == ([200] * (len(sites) - 1) + [201], 1)
        assert Game.objects.count() == dealt
        do(streak_game(user, "8x1"), "resign")


def test_several_tabs_get_one_deal(server, ada):
    ask_at_once([server] * 4, ada)


@pytest.mark.hosted
def test_two_processes_give_one_deal(server, second_server, ada):
    ask_at_once([server, second_server] * 2, ada)


def test_others_see_the_back_of_the_game_that_is_in_play(ada, ben):
    path = f"/streak/{play_streak(ada, 'w')[0].game.pk}/"
    do(streak_game(ada), "1a")
    assert "face-down" not in client_of(ada).get(path).text
    assert client_of(ben).get(path).text.count("face-down") == 1


def test_a_streak_on_the_leaderboard_leads_to_its_games(ada):
    assert "<table" not in client_of(ada).get("/leaderboards/streaks/").text
    game = play_streak(ada, "wwl")[1].game
    page = client_of(ada).get("/leaderboards/streaks/").text
    assert f'<a href="/streak/{game.pk}/"><strong>2 wins</strong>' in page
    assert "<table" not in client_of(ada).get("/leaderboards/streaks/?by=current").text


@pytest.mark.parametrize("query", ["club=abc", "following=1", "page=2"])
def test_a_leaderboards_query_leads_from_the_streaks_page_to_the_leaderboard(ada, query):
    play_streak(ada, "w", "8x6")
    reply = client_of(ada).get(f"/streak/?{query}")
    assert reply.url == f"/leaderboards/streaks/?{query}&variant=8x6"


@pytest.mark.parametrize(("wins", "face_up"), [(0, []), (10, range(1, 11)), (12, [11, 12])])
def test_the_latest_wins_lie_face_up(ada, wins, face_up):
    Streak.objects.create(player=ada, current=wins)
    page = client_of(ada).get("/streak/").text
    assert re.findall(r'class="won">(\d+)', page) == [str(step) for step in face_up]
