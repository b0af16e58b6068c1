from collections import Counter
from concurrent.futures import Future

import pytest

from accounts.visitors import Visitor
from games.coach.aims import aim_of
from games.coach.retries import posed
from games.coach.review.mistakes import Mistake, Type
from games.dealing.practice import start_import
from games.engine.autoplay import autoplay
from games.engine.cards import DECK
from games.engine.deals import numbered_deal
from games.engine.moves import parse_line, parse_move
from games.engine.names import card_name
from games.engine.rules import legal_moves, play_line
from games.models import Game, Retry, Review
from games.play.loaded import Play
from games.solver import pool
from games.solver.answers import Advice, Verdict
from games.solver.solving import decide, solve_briskly
from tests.factories import (
    as_visitor,
    attempt,
    begin_now,
    casual,
    client_of,
    do,
    make_daily,
    make_race,
    post,
    win,
)
from tests.games.coach.test_review import review
from tests.profiles.test_download import download
from tests.reference import lost_game

pytestmark = pytest.mark.django_db

DUMP = ("1a", "2b", "3c", "4d", "resign")


def ask_to_retry(client, play, mistake=0):
    return post(client, "games", {"retry": play.game.pk, "mistake": mistake})


def retry(client, play, mistake=0):
    review(client, play)
    return Play.load(Game.objects.get(pk=ask_to_retry(client, play, mistake).json()["id"]))


def judged(client, play):
    return client.get(f"/api/v1/games/{play.game.pk}/retry").json()


def every_try(client, play):
    """The outcome of each legal move, with the position after it."""
    for move in legal_moves(play.history.start):
        yield judged(client, do(play, str(move)))["outcome"], play.history.position
        do(play, "undo")


def test_a_losing_move_is_bettered_by_every_move_that_keeps_the_win(ada):
    client = client_of(ada)
    play = retry(client, do(casual(ada, 10), *DUMP))
    assert judged(client, play)["outcome"] == "open"

    tries = Counter((outcome, decide(after)) for outcome, after in every_try(client, play))
    assert tries.keys() == {("good", "winnable"), ("lost", "lost"), ("same", "lost")}
    assert tries["good", "winnable"] > 1


def test_a_detour_is_bettered_by_any_win_as_short_and_no_winning_move_is_called_lost(ada):
    client = client_of(ada)
    play = retry(client, do(casual(ada, 12), *DUMP))
    target = len(parse_line(play.game.retry.better))

    tries = [(move, 1 + len(solve_briskly(after).line)) for move, after in every_try(client, play)]
    assert {outcome for outcome, _ in tries} == {"good", "same", "longer"}
    assert all(outcome == "good" for outcome, length in tries if length <= target + 1)
    assert sum(outcome == "good" for outcome, _ in tries) > 1


def test_the_better_move_is_accepted_in_any_cell_and_an_idle_one_is_not(ada, monkeypatch):
    client = client_of(ada)
    first = retry(client, do(casual(ada, 12), *DUMP))
    second = retry(client, do(casual(ada, 3), *DUMP))
    monkeypatch.delattr(pool, "_submit")
    source, target = judged(client, first)["better"]
    assert target == "a"
    assert judged(client, do(first, f"{source}c"))["outcome"] == "good"
    assert judged(client, do(second, "ad"))["outcome"] == "idle"


def test_a_move_that_the_solver_cannot_settle_is_not_called_wrong(ada, monkeypatch):
    client = client_of(ada)
    play = retry(client, do(casual(ada, 10), *DUMP))
    unsettled = Future()
    unsettled.set_result(Advice(Verdict.UNKNOWN, None, None))
    monkeypatch.setattr(pool, "request_hint", lambda *_, **__: unsettled)
    outcomes = {outcome for outcome, _ in every_try(client, play)}
    assert outcomes == {"good", "same", "unknown"}


def test_the_solver_sees_only_the_first_move_and_gives_no_hints(ada, monkeypatch):
    client, asked, request_hint = client_of(ada), set(), pool.request_hint
    play = retry(client, do(casual(ada, 12), *DUMP))
    monkeypatch.setattr(
        pool,
        "request_hint",
        lambda position, steps, asker: asked.add(position) or request_hint(position, steps),
    )
    for move in ("2a", "3b", "4c"):
        judged(client, do(play, move))
    assert asked == {play_line(play.history.start, parse_line("2a"))}
    assert not play.game.help_allowed


def test_an_undone_loss_of_an_older_review_is_retried(ada):
    (deal, line), client = lost_game(), client_of(ada)
    source = do(casual(ada, deal), *line, "restart", "resign")
    review(client, source)
    stored = Review.objects.get()
    del stored.findings["undone_losses"][0]["better"]
    stored.save()
    play = retry(client, source)
    assert play_line(play.history.start, parse_line(play.game.retry.better)).is_won
    assert decide(play_line(play.history.start, parse_line(play.game.retry.played))) == "lost"


def test_a_retry_starts_with_the_safe_cards_home():
    before = play_line(numbered_deal(1), parse_line("6a 6b"))
    mistake = Mistake(Type.DETOUR, 3, before, parse_line("1c"), solve_briskly(before).line)
    start, better = posed(mistake, Visitor())
    assert start == autoplay(before)[1] != before
    assert play_line(start, better).is_won
    assert posed(mistake._replace(played=parse_line("6c")), Visitor())[0] == before


@pytest.mark.parametrize(
    ("words", "is_reviewed", "mistake", "reason"),
    [
        (DUMP[:-1], False, 0, "not_over"),
        (DUMP, False, 0, "not_reviewed"),
        (DUMP, True, 1, "no_such_mistake"),
        (DUMP, True, -1, "no_such_mistake"),
    ],
)
def test_only_a_mistake_of_a_finished_review_is_retried(ada, words, is_reviewed, mistake, reason):
    client, source = client_of(ada), do(casual(ada, 12), *words)
    if is_reviewed:
        review(client, source)
    assert ask_to_retry(client, source, mistake).json()["reason"] == reason
    assert (Game.objects.count(), judged(client, source)["reason"]) == (1, "not_a_retry")


def test_a_retry_of_an_open_daily_is_for_those_who_have_played_it_and_stays_private(ada, ben):
    source = do(attempt(ada, daily := make_daily()), *DUMP)
    play, rival = retry(client_of(ada), source), client_of(ben)
    assert ask_to_retry(rival, source).json()["code"] == "spoiler"
    own = attempt(ben, daily)
    assert ask_to_retry(rival, source).json()["reason"] == "own_game_first"
    do(own, "resign")
    assert ask_to_retry(rival, source).status_code == 201
    assert judged(rival, play)["code"] == "not_found"
    assert (play.game.embargo, play.game.daily) == (daily.embargo, None)


def test_an_onlooker_of_a_running_race_gets_no_retry(client, ada, ben):
    race, plays = make_race(ada, ben)
    begin_now(race)
    source = do(Play.load(Game.objects.get(pk=plays[0].game.pk)), *DUMP)
    assert retry(client_of(ada), source).game.embargo == source.game.embargo
    assert ask_to_retry(client, source).json()["reason"] == "only_watching"


def test_an_imports_retry_gets_no_verdict_while_its_player_is_in_a_contest(ada):
    client = client_of(ada)
    source = do(start_import(as_visitor(ada), "#12", "explicit").play, *DUMP)
    play = do(retry(client, source), "2a")
    contest = attempt(ada, make_daily())
    refused = [judged(client, play), ask_to_retry(client, source).json()]
    assert [refusal["reason"] for refusal in refused] == ["no_help_during_contest"] * 2
    win(contest)
    assert "outcome" in judged(client, play)


def test_a_retry_outlives_the_game_that_it_is_from(client, ada):
    play = retry(client, do(casual(ada, 12), *DUMP))
    assert "Back to review" in client.get(play.game.get_absolute_url()).text
    ada.delete()
    assert "Back to review" not in client.get(play.game.get_absolute_url()).text
    assert (Retry.objects.get().source, judged(client, play)["outcome"]) == (None, "open")


def test_a_retry_is_in_its_players_download(ada):
    source = do(casual(ada, 3), *DUMP)
    retry(client_of(ada), source)
    played, retried = (game["retry"] for game in download(ada)["games.jsonl"])
    assert (played, retried["source"], retried["move"]) == (None, source.game.pk, 4)


@pytest.mark.parametrize("deal", [3, 10, 12, 14, 17, 20])
def test_the_task_names_no_card_but_those_of_the_move_that_was_played(ada, deal):
    client = client_of(ada)
    play = retry(client, do(casual(ada, deal), *DUMP))
    page = client.get(play.game.get_absolute_url()).text
    task = page.partition('id="task"')[2].partition("</div>")[0]
    played = aim_of(play.history.start, parse_move(play.game.retry.played))
    assert [card for card in DECK if f"the {card_name(card)}" in task] == [played.card]
    assert "better" not in task
