"""Verdicts and ratings."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from modes.puzzles.models import Attempt, Puzzle, PuzzleRating
from tests.factories import casual, client_of, do, post
from tests.modes.puzzles.steps import FINISH, SURVIVE, TWO_WAYS, attempt, start, store, verdict
from tests.profiles.test_download import download
from tests.sockets import GameSocket, Player

ANSWER = [str(move) for move in FINISH.solution]


def test_a_puzzle_is_a_game_whose_state_names_it_and_keeps_the_answer_back(hers, finish):
    reply = post(hers, "games", {"puzzle": "next"})
    state = reply.json()
    assert (reply.status_code, state["kind"], state["par"]) == (201, "puzzle", None)
    assert state["puzzle"] == {"id": finish.pk, "goal": "finish", "moves": 2}
    play = do(start(hers), "15")
    assert hers.get(f"/api/v1/games/{state['id']}").json()["puzzle"] == state["puzzle"]
    told = verdict(hers, play)
    assert {name for name, value in told.items() if value} == {"seq", "first_try"}
    assert finish.solution not in hers.get(play.game.get_absolute_url()).text
    assert "puzzle" not in post(hers, "games", {"deal": 1}).json()


@pytest.mark.parametrize(
    ("words", "outcome", "why"),
    [
        (ANSWER, "solved", "No way is shorter"),
        ([*ANSWER, "undo", "undo", "hint", "resign"], "solved", "No way is shorter"),
        (ANSWER[:-1], None, ""),  # all but one of those were moves home
        (["5h"], None, ""),
        (["15", "1h", "4h", "74"], "failed", "used up"),
        (["15", "undo", *ANSWER], "failed", "taken back"),
        (["15", "restart", *ANSWER], "failed", "taken back"),
        (["hint", *ANSWER], "failed", "hint"),
        (["resign"], "failed", "gave up"),
    ],
)
def test_finish(hers, finish, words, outcome, why):
    told = attempt(hers, "next", *words)
    assert (told["outcome"], told["solution"]) == (outcome, outcome and finish.solution)
    assert why in told["why"]


def test_a_finish_is_missed_at_once_when_no_card_can_move(hers, no_starter_set):
    puzzle = store(FINISH, position=SURVIVE.position, solution=())
    told = attempt(hers, puzzle.pk, "1d")
    assert (told["outcome"], told["why"]) == ("failed", "No card can move now.")


@pytest.mark.parametrize("words", [["13", "15"], ["1c", "18"], ["6h", "16", "1c"]])
def test_any_way_that_is_as_short_solves_a_finish(hers, no_starter_set, words):
    assert attempt(hers, store(TWO_WAYS).pk, *words)["outcome"] == "solved"


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        (["4d"], "solved"),
        (["4d", "undo", "1d"], "solved"),
        (["1d"], "failed"),
        (["1d", "undo", "4d"], "failed"),
        (["ad"], None),  # from cell to cell changes nothing
        (["ad", "4a"], "solved"),
        (["ad", "1a"], "failed"),
    ],
)
def test_the_first_move_decides_a_survive(hers, survive, words, outcome):
    assert attempt(hers, "next", *words)["outcome"] == outcome


def test_the_answer_comes_in_steps_with_what_is_proved_of_it(hers, finish, survive):
    told = attempt(hers, finish.pk, "resign")
    assert [step["purpose"] for step in told["steps"]] == [
        "frees the 2 of spades",
        "lets every card go home",
    ]
    assert " ".join(step["line"] for step in told["steps"]) == finish.solution
    assert told["themes"] == ["hold-back"]
    told = attempt(hers, survive.pk, "1d")
    assert told["steps"][0] == {
        "line": "4d",
        "purpose": "digs towards the Ace of hearts",
        "text": "It digs towards the Ace of hearts.",
    }
    assert told["reason"] == (
        "Of the 8 moves here, only one keeps the game winnable. "
        "Every other leads to a dead end, at most 2 moves deep."
    )
    assert "hearts" not in told["why"]


def test_only_the_first_try_is_rated_and_only_once(hers, ada, finish):
    play = do(start(hers), "resign")
    first = verdict(hers, play)
    assert first["rating"] == 1000 + first["rating_change"] < 1000
    assert verdict(hers, play) == first
    second = attempt(hers, finish.pk, *ANSWER)
    assert (second["outcome"], second["first_try"], second["rating_change"]) == (
        "solved",
        False,
        None,
    )
    finish.refresh_from_db()
    assert (finish.tries, finish.solves, finish.rating) == (1, 0, first["puzzle_rating"])
    assert finish.rating > FINISH.rating
    assert hers.get("/api/v1/me/puzzle-rating").json() == {
        "value": first["rating"],
        "provisional": True,
        "tries": 1,
        "solves": 0,
    }
    assert download(ada)["account.json"][0]["puzzle_rating"]["value"] == first["rating"]


def test_a_miss_that_is_never_asked_about_is_rated_before_the_next(hers, finish, survive):
    do(start(hers, survive.pk), "1d")
    assert start(hers).added_to_state["puzzle"]["id"] == finish.pk
    assert PuzzleRating.objects.get().value < 1000


def test_the_page_and_the_profile_show_the_rating_and_its_graph(hers, client, finish, survive):
    values = [attempt(hers, survive.pk, "4d")["rating"], attempt(hers, "next", "resign")["rating"]]
    for page in (hers.get("/puzzles/"), client.get("/players/ada/")):
        assert f"puzzle by puzzle: from 1000 to {values[1]}." in page.text
        assert "1 of 2" in page.text
    assert [y for _, y in page.context["puzzle_graph"].series[0].points] == [1000, *values]


def test_a_guest_plays_unrated_and_keeps_their_tries_on_signing_in(client, ada, finish, survive):
    assert attempt(client_of(ada), finish.pk, "resign")["rating_change"] < 0
    assert attempt(client, finish.pk, *ANSWER)["rating_change"] is None
    play = start(client, survive.pk)
    assert client.get("/api/v1/me/puzzle-rating").status_code == 401
    client.force_login(ada)
    assert start(client).game == play.game
    told = verdict(client, do(play, "4d"))
    assert (told["outcome"], told["rating_change"]) == ("solved", None)
    assert post(client, "games", {"puzzle": "next"}).json()["reason"] == "no_puzzle_left"
    assert (ada.puzzle_attempts.count(), ada.puzzle_attempts.filter(is_first=True).count()) == (
        3,
        2,
    )


def test_a_try_is_its_players_alone_and_in_no_list_of_games(hers, client, ada, ben, finish):
    play = do(start(hers), "15")
    for other in (client, client_of(ben)):
        assert other.get(f"/api/v1/games/{play.game.pk}/puzzle").status_code == 404
    for path in ("/", "/games/", "/players/ada/", "/live/"):
        assert play.game.pk not in hers.get(path).text
    assert verdict(hers, casual(ada))["reason"] == "not_a_puzzle"


def test_deleting_an_account_leaves_the_puzzle_its_rating(hers, ada, survive):
    rating = attempt(hers, "next", "4d")["puzzle_rating"]
    ada.delete()
    assert not Attempt.objects.exists()
    assert Puzzle.objects.get(pk=survive.pk).rating == rating < SURVIVE.rating


def test_the_audit_replays_outcomes(hers, survive):
    attempt(hers, "next", "1d")
    call_command("audit")
    Attempt.objects.update(outcome="solved")
    with pytest.raises(CommandError, match="1 of 1 tries at puzzles"):
        call_command("audit")


def test_requests_at_once_start_one_try_and_rate_it_once(server, ada):
    players = [Player(server, ada) for _ in range(4)]

    def at_once(act):
        with ThreadPoolExecutor(len(players)) as threads:
            return list(threads.map(act, players))

    (game_id,) = {
        reply["id"] for reply in at_once(lambda player: player.post("games", puzzle="next"))
    }
    socket = GameSocket(server, Attempt.objects.get().game)
    assert socket.do("resign")["puzzle"]["id"] == Attempt.objects.get().puzzle_id
    told = at_once(lambda player: player.http.get(f"games/{game_id}/puzzle").json())
    (change,) = {reply["rating_change"] for reply in told}
    rating = PuzzleRating.objects.get()
    assert (rating.value, rating.tries) == (1000 + change, 1)
