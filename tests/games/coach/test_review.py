import pytest
from pytest_django.asserts import assertInHTML

from games.coach.review import searching
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line
from games.engine.rules import legal_moves, play_line, positions_along
from games.models import Game, Review
from games.solver import pool
from games.solver.answers import SolverBusy, Verdict
from games.solver.proving import prove
from games.solver.solving import decide
from games.solver.workers.dispatch import Dispatcher
from tests.factories import attempt, casual, client_of, do, make_daily, player_command, post, win
from tests.reference import lost_game

pytestmark = pytest.mark.django_db


def review(client, play):
    while (reply := client.get(f"/api/v1/games/{play.game.pk}/review")).status_code == 202:
        assert reply.json()["done"] < reply.json()["total"]
    return reply.json()


def test_the_losing_move_is_the_one_from_a_winnable_position_to_a_lost_one(client, ada):
    deal, line = lost_game()
    play = do(casual(ada, deal), *line, "resign")
    positions = positions_along(play.history.start, play.history.line)
    found = review(client, play)

    losing = found["losing_move"]
    assert [entry["verdict"] for entry in found["positions"]] == [
        decide(position) for position in positions
    ]
    assert (decide(positions[losing - 1]), decide(positions[losing])) == ("winnable", "lost")
    assert play_line(positions[losing - 1], parse_line(found["winning_line"])).is_won
    assert [entry["best"] is None for entry in found["positions"]].index(True) == losing
    assert found["positions"][0]["best"] <= found["par"]


def test_a_losing_move_that_was_undone_is_found(client, ada):
    deal, line = lost_game()
    play = do(casual(ada, deal), *line, "restart", line[0], "resign")
    found = review(client, play)

    (loss,) = found["undone_losses"]
    *before, after = positions_along(play.history.position, parse_line(loss["line"]))
    assert (found["losing_move"], loss["after"]) == (None, 1)
    assert (decide(before[-1]), decide(after)) == (Verdict.WINNABLE, Verdict.LOST)
    assert play_line(before[-1], parse_line(loss["better"])).is_won
    last = found["mistakes"][-1]
    assert (last["type"], last["move"]) == ("undone_loss", 1 + len(before))


def test_a_detour_comes_with_a_win_that_is_shorter_by_its_cost(client, ada):
    play = win(casual(ada), detours=8)
    positions = positions_along(play.history.start, play.history.line)
    found = review(client, play)

    totals = [index + entry["best"] for index, entry in enumerate(found["positions"])]
    assert totals == sorted(totals)
    assert totals[-1] == play.history.moves
    worst = found["detours"][0]
    first, better = worst["move"] - 1, parse_line(worst["better"])
    assert worst["cost"] >= 16
    assert play_line(positions[first], better).is_won
    assert first + len(better) + worst["cost"] == totals[first + worst["length"]]


@pytest.mark.parametrize("deal", [1, 2, 3, 5, 12])
def test_four_cards_dumped_into_the_cells_are_told_as_that(client, ada, deal):
    found = review(client, do(casual(ada, deal), "1a", "2b", "3c", "4d", "resign"))
    assert found["mistakes"]
    assert all("free cell" in mistake["reason"]["text"] for mistake in found["mistakes"])


def page_of(client, play):
    return " ".join(client.get(f"/analysis/review/{play.game.pk}/").text.split())


def test_a_review_says_which_distances_are_exact(client, ada):
    play = win(casual(ada, 1), detours=1)
    positions = positions_along(play.history.start, play.history.line)
    judged = review(client, play)["positions"]

    exact = [at for at, entry in enumerate(judged) if entry["shortest"]]
    assert len(judged) / 2 < len(exact) < len(judged)
    assert [judged[at]["best"] for at in exact[::9]] == [
        prove(positions[at]).at_least for at in exact[::9]
    ]
    first_open = min(set(range(len(judged))) - set(exact))
    assert f"except at these moves: {first_open}" in page_of(client, play)


def test_a_single_move_too_many_is_found(client, ada):
    first, *rest = map(str, prove(numbered_deal(3)).line)
    parked = next(at for at, move in enumerate(rest) if move[1] == "a")
    play = do(
        casual(ada, 3), first, *rest[:parked], rest[parked][0] + "d", "da", *rest[parked + 1 :]
    )
    review(client, play)
    assert f"Another choice at move {parked + 3} would" in page_of(client, play)


def test_a_reason_says_your_to_the_games_player_alone(client, ada):
    play = do(casual(ada, 3), "1a", "2b", "3c", "4d", "resign")
    reasons = [review(viewer, play)["mistakes"][0]["reason"] for viewer in (client_of(ada), client)]
    assert [(reason["kind"], reason["text"]) for reason in reasons] == [
        ("filled_last_cell", "This filled your last free cell."),
        ("filled_last_cell", "This filled the last free cell."),
    ]


def narrow_win(ada, *first):
    """The start of a win with two free cells, where most moves lose."""
    play, line = casual(ada, 53, "8x2"), ["2h", "8h", "7a", "2b", "21", "82"]
    return do(play, *(word for move in line for word in (*first, move)), "resign")


def test_a_move_is_praised_only_if_every_other_is_proved_to_lose(client, ada):
    play = narrow_win(ada)
    positions = positions_along(play.history.start, play.history.line)
    praised = review(client, play)["only_moves"]

    assert 0 < len(praised) < play.history.moves
    for praise in praised:
        before, after = positions[praise["move"] - 1 : praise["move"] + 1]
        reached = [play_line(before, [move]) for move in legal_moves(before)]
        others = [decide(position) for position in reached if position.shape() != after.shape()]
        assert (decide(after), others) == ("winnable", ["lost"] * praise["others"])
        assert others
    assert (
        "The only move that kept the win: the"
        in client.get(f"/analysis/review/{play.game.pk}/").text
    )


def test_a_move_that_followed_a_hint_is_not_praised(client, ada):
    assert review(client, narrow_win(ada, "hint"))["only_moves"] == []


def test_an_older_review_opens_with_reasons_and_no_search(client, ada, monkeypatch):
    deal, line = lost_game()
    play = do(casual(ada, deal), *line, "restart", "8a", "7b", "6c", "5d", "resign")
    found = review(client, play)
    stored = Review.objects.get()
    del stored.findings["only_moves"], stored.findings["undone_losses"][0]["better"]
    stored.save()
    monkeypatch.delattr(pool, "_submit")

    reasons = [mistake["reason"]["text"] for mistake in review(client, play)["mistakes"]]
    page = client.get(f"/analysis/review/{play.game.pk}/").text
    assert len(reasons) == len(found["mistakes"]) > 1
    assert all(reason in page for reason in reasons)


@pytest.mark.parametrize(
    ("deal", "line", "opening"),
    [
        (9, "1a 2b 3c 4d", "Move 4 was the turning point"),
        (1, "1a ab ba ab ba", "It could still be won"),
        (11982, "1a", "No move was to blame"),
    ],
)
def test_the_page_opens_at_what_ended_the_game(client, ada, deal, line, opening):
    play = do(casual(ada, deal), *line.split(), "resign")
    review(client, play)
    in_sight = client.get(f"/analysis/review/{play.game.pk}/").text.split("<details")[0]
    assert opening in in_sight
    assert in_sight.count('class="finding"') == 1


def test_the_page_of_a_win_opens_at_its_costliest_detour(client, ada):
    play = win(casual(ada), detours=4)
    worst = max(review(client, play)["detours"], key=lambda detour: detour["cost"])
    in_sight = client.get(f"/analysis/review/{play.game.pk}/").text.split("<details")[0]
    assert f'data-after="{worst["move"] - 1}"' in in_sight
    assert f'data-better="{worst["better"]}"' in in_sight


def test_a_deal_that_cannot_be_won_has_no_losing_move(client, ada):
    found = review(client, do(casual(ada, 11982), "1a", "resign"))
    assert (found["par"], found["losing_move"]) == (None, None)
    assert found["positions"] == [{"verdict": "lost", "best": None, "shortest": False}] * 2


def test_a_review_survives_a_busy_solver_and_is_then_stored(client, ada, monkeypatch):
    def busy(*arguments, **options):
        raise SolverBusy

    play = win(casual(ada))
    with monkeypatch.context() as patch:
        patch.setattr(pool, "request_par", busy)
        assert review(client, play)["code"] == "unavailable"
    with monkeypatch.context() as patch:
        patch.setattr(searching, "SECONDS_PER_REQUEST", 0)
        assert client.get(f"/api/v1/games/{play.game.pk}/review").status_code == 202
    with monkeypatch.context() as patch:
        patch.setattr(Dispatcher, "submit", busy)
        assert review(client, play)["code"] == "unavailable"
    found = review(client, play)
    monkeypatch.setattr(Dispatcher, "submit", busy)
    assert review(client, play) == found
    assert len(found["positions"]) == play.history.moves + 1


def test_a_long_game_has_only_some_positions_searched_but_all_judged(client, ada, monkeypatch):
    searched, request_finish = [], pool.request_finish
    monkeypatch.setattr(
        pool,
        "request_finish",
        lambda position, asker: searched.append(position) or request_finish(position),
    )
    monkeypatch.setattr(searching, "MAX_FINISHES", 5)
    found = review(client, do(casual(ada), "1a", *["ab", "ba"] * 20, "resign"))
    assert (len(searched), len(found["positions"])) == (5, 42)
    assert all(entry["best"] for entry in found["positions"])


def test_the_page_says_where_the_time_went(client, ada):
    play = casual(ada)
    for word, seconds in [("1a", 1), ("2b", 5), ("undo", 12), ("3b", 42), ("resign", 50)]:
        play.commit(play.judge_at(player_command(word), seconds * 1000))
    review(client, play)
    page = client.get(f"/analysis/review/{play.game.pk}/").text
    assert "Before move 2</button> 0:30.0" in page
    assert "undone <span>0:11.0" in page


def test_a_game_in_progress_is_neither_reviewed_nor_played_on_from(ada):
    client, play = client_of(ada), attempt(ada, make_daily())
    assert review(client, play)["code"] == "not_allowed"
    assert post(client, "games", {"from_game": play.game.pk}).json()["code"] == "not_allowed"


def test_playing_from_here_is_practice_that_inherits_the_embargo(client, ada):
    play = win(attempt(ada, make_daily()))
    body = {"from_game": play.game.pk, "move": 10}
    state = post(client_of(ada), "games", body).json()
    assert (state["kind"], state["moves"], state["ranked"]) == ("practice", 10, False)
    assert client.get(f"/api/v1/games/{state['id']}").status_code == 403
    assert post(client, "games", body).status_code == 403
    assert post(client_of(ada), "games", {**body, "move": 999}).status_code == 409
    assert Game.objects.count() == 2


def test_a_verdict_is_for_the_player_of_an_assisted_game_alone(client, ada):
    deal, line = lost_game()
    play = do(casual(ada, deal), *line)
    path = f"/api/v1/games/{play.game.pk}/verdict"
    assert client_of(ada).get(path).status_code == 409
    do(play, "hint")
    assert client.get(path).status_code == 409
    answer = client_of(ada).get(path).json()
    assert answer["verdict"] == "lost"
    do(play, *["undo"] * answer["rewind"])
    assert client_of(ada).get(path).json()["verdict"] == "winnable"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_deal_chosen_by_difficulty_says_so_on_its_page(client, difficulty):
    deal = post(client, "games", {"difficulty": difficulty}).json()["deal"]
    assertInHTML(f"<dd>{difficulty.capitalize()}</dd>", client.get(f"/deals/{deal}/").text)


def test_the_solvers_line_is_shown_for_a_deal_that_has_one(client):
    ((_, line),) = client.get("/deals/617/solution/").context["config"]["branches"]
    assert post(client, "games", {"text": f"#617\n{' '.join(line)}"}).json()["status"] == "won"
    lost = client.get("/deals/11982/solution/")
    assert (lost.status_code, "cannot be won" in lost.text) == (404, True)
    assert 'href="/deals/11982/">Back to the deal' in lost.text
