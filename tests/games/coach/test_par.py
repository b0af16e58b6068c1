"""A numbered deal's par as it is lowered and proved, and the perfect games that follow."""

import datetime as dt
from concurrent.futures import Future
from functools import cache
from importlib import import_module

import pytest
from django.apps import apps

from core.models import Job
from core.realtime import pubsub
from games.coach import par
from games.dealing.practice import start_from
from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.models import Game, Layout
from games.play.endings import set_voided
from games.play.figures import PERFECT
from games.play.loaded import Play
from games.solver import pool
from games.solver.answers import Proof, SolverFailed, Verdict
from games.solver.proving import prove
from games.templatetags.game_figures import par_in_words
from tests.factories import as_visitor, attempt, casual, client_of, do, make_daily, win
from tests.games.coach.test_review import review

pytestmark = pytest.mark.django_db

DEAL, SHORTEST = 33, 69  # the ordinary search finds a longer win


@cache
def shortest_line():
    return prove(numbered_deal(DEAL)).line


def play_shortest(play, first=0):
    return do(play, *map(str, shortest_line()[first:]))


def standing(user, play):
    return client_of(user).get(f"/api/v1/games/{play.game.pk}/standing").json()


def prover_gives(monkeypatch, outcome):
    future = Future()
    future.set_exception(outcome) if isinstance(outcome, Exception) else future.set_result(outcome)
    monkeypatch.setattr(pool, "request_proof", lambda position, line: future)


@pytest.fixture
def proved(db):
    """The deal, as it is after its proof."""
    layout = Layout.objects.numbered(DEAL)
    layout.note_proof(Proof(Verdict.WINNABLE, shortest_line(), SHORTEST))
    layout.save()
    return layout


@pytest.mark.thorough
def test_a_deal_is_proved_once_it_is_won_and_never_for_less(ada):
    hers, queued = client_of(ada), Job.objects.filter(task=par.prove_deal.name)
    lost = do(casual(ada, DEAL), "1a", "resign")
    assert "Watch the solver" in hers.get(f"/deals/{DEAL}/").text
    assert standing(ada, lost)["par"] > SHORTEST
    assert not queued.exists()

    play = win(casual(ada, DEAL))
    assert standing(ada, play).items() >= {"par_at_least": None, "par_proved": False}.items()
    par.prove_deal.run_due()
    expected = {"par": SHORTEST, "par_at_least": SHORTEST, "par_proved": True, "perfect": False}
    assert standing(ada, play).items() >= expected.items()
    assert hers.get(f"/api/v1/games/{play.game.pk}").json()["par_proved"] is True
    page = hers.get(f"/deals/{DEAL}/").text
    assert "69, proved" in page
    assert "Watch the shortest win" in page
    win(casual(ada, DEAL))
    assert not queued.exists()


@pytest.mark.parametrize("has_par_first", [True, False])
def test_a_shorter_win_lowers_par_and_its_line_stays_private(ada, has_par_first):
    if has_par_first:
        par.solve(Layout.objects.numbered(DEAL))
    play = play_shortest(casual(ada, DEAL))
    assert standing(ada, play).items() >= {"par": SHORTEST, "perfect": False}.items()
    assert len(Layout.objects.get().solution.split()) > SHORTEST


def test_a_shorter_win_that_a_review_finds_lowers_par(ada):
    found = review(client_of(ada), do(casual(ada, DEAL), "1a", "resign"))
    assert found["par"] == found["positions"][0]["best"] == Layout.objects.get().par == SHORTEST


def test_a_proof_is_told_to_those_who_look_at_the_leaderboard(ada, monkeypatch):
    win(casual(ada, DEAL))
    topics = []
    monkeypatch.setattr(pubsub, "publish_on_commit", lambda topic, item: topics.append(topic))
    par.prove_deal.run_due()
    assert topics == [f"leaderboard.{DEAL}"]


def test_a_win_is_the_par_of_a_deal_that_the_solver_gave_up_on(ada):
    Layout.objects.filter(pk=Layout.objects.numbered(DEAL).pk).update(verdict="unknown")
    play = win(casual(ada, DEAL))
    assert Layout.objects.values_list("verdict", "par").get() == ("winnable", play.history.moves)


def test_a_proof_that_falls_short_gives_a_range_which_a_win_can_close(ada, ben, monkeypatch):
    longer = win(casual(ben, DEAL)).history.line
    prover_gives(monkeypatch, Proof(Verdict.WINNABLE, longer, SHORTEST))
    par.prove_deal.run_due()
    layout = Layout.objects.get()
    assert SHORTEST == layout.par_at_least < layout.par < len(longer)

    assert standing(ada, play_shortest(casual(ada, DEAL)))["perfect"] is True
    assert "Watch the solver" in client_of(ada).get(f"/deals/{DEAL}/").text


def test_a_proof_that_fails_is_tried_again(ada, monkeypatch):
    prover_gives(monkeypatch, SolverFailed())
    play = win(casual(ada, DEAL))
    par.prove_deal.run_due()
    assert par.prove_deal.pending(layout_id=play.game.layout_id).get().error == "SolverUnavailable"


def test_a_slow_first_search_does_not_undo_a_proof(proved):
    stale = Layout.objects.get()
    stale.verdict = ""
    par.solve(stale)
    assert stale.par == Layout.objects.get().par == SHORTEST


@pytest.mark.parametrize(
    ("at_least", "words"), [(None, "78"), (78, "78, proved"), (77, "77 or 78"), (75, "75 to 78")]
)
def test_par_says_what_is_proved(at_least, words):
    assert par_in_words(Layout(par=78, par_at_least=at_least)) == words


def test_only_a_players_own_unaided_win_at_par_is_perfect(proved, ada):
    perfect, voided = (play_shortest(casual(ada, DEAL)) for _ in range(2))
    set_voided(Game.objects.get(pk=voided.game.pk).result, voided=True, reason="Copied")
    hinted = play_shortest(do(casual(ada, DEAL), "hint"))
    taken_up = play_shortest(Play.load(start_from(as_visitor(ada), perfect.game.pk, 60).game), 60)
    others = voided, hinted, taken_up, win(casual(ada, DEAL)), casual(ada, DEAL)

    assert [standing(ada, play)["perfect"] for play in (perfect, *others)] == [True] + [False] * 5
    assert Game.objects.filter(PERFECT).get() == perfect.game


def test_a_perfect_game_is_marked_as_soon_as_it_is_proved(ada, ben, monkeypatch):
    hers, play = client_of(ada), play_shortest(casual(ada, DEAL))
    win(casual(ben, DEAL))

    def marks():
        profile, board = hers.get("/players/ada/").text, hers.get(f"/deals/{DEAL}/").text
        return [
            "Perfect games" in profile,
            "gem.svg" in hers.get("/players/ada/?outcome=perfect").text,
            "perfect-game" in hers.get("/api/v1/players/ada/badges").text,
            "Badge: Perfect game" in hers.get(f"/games/{play.game.pk}/progress/").text,
            "proved to be a perfect game: Deal 33." in hers.get("/inbox/").text,
            board.count("Replay of a perfect game") == 1,
        ]

    assert not any(marks())
    prover_gives(monkeypatch, Proof(Verdict.WINNABLE, shortest_line(), SHORTEST))
    par.prove_deal.run_due()
    assert all(marks())
    assert not ben.notices.exists()
    play_shortest(Play.load(start_from(as_visitor(ada), play.game.pk).game))  # practice
    assert hers.get("/players/ada/").context["perfect_games"] == 1
    second = play_shortest(casual(ada, DEAL))
    assert "<figcaption>A perfect game" in hers.get(f"/games/{second.game.pk}/progress/").text


def test_a_review_from_before_the_proof_gains_from_it(ada, monkeypatch):
    nothing = Future()
    nothing.set_result(Proof(Verdict.UNKNOWN, None, None))
    monkeypatch.setattr(pool, "request_brief_proof", lambda *_, **__: nothing)
    hers, play = client_of(ada), play_shortest(casual(ada, DEAL))
    assert review(hers, play)["positions"][0]["shortest"] is False
    prover_gives(monkeypatch, Proof(Verdict.WINNABLE, shortest_line(), SHORTEST))
    par.prove_deal.run_due()
    assert all(judged["shortest"] for judged in review(hers, play)["positions"])
    assert "A perfect game" in hers.get(f"/analysis/review/{play.game.pk}/").text


@pytest.mark.parametrize("is_relaxed", [False, True])
@pytest.mark.parametrize("is_proved", [False, True])
def test_a_daily_keeps_its_par_and_tells_of_a_perfect_game(ada, is_relaxed, is_proved):
    daily, moves = make_daily(), SHORTEST if is_proved else 80
    cards = Layout.of(numbered_deal(DEAL)).board
    Layout.objects.update(
        board=cards, par=moves, par_at_least=SHORTEST, solution=format_line(shortest_line())
    )
    told = standing(ada, play_shortest(attempt(ada, daily, is_relaxed)))

    assert (told["par"], told["par_proved"], told["perfect"]) == (moves, is_proved, is_proved)
    assert ("A perfect game" in told["daily"]["share"]) == is_proved
    assert ("A perfect game: 69 moves" in client_of(ada).get("/daily/").text) == is_proved
    assert not Job.objects.filter(task=par.prove_deal.name).exists()


def test_an_upgrade_follows_the_wins_from_before_it(ada):
    play_shortest(casual(ada, DEAL))
    win(casual(ada, 1))
    do(casual(ada, 2), "resign")
    Layout.objects.update(verdict="winnable", par=82)
    Job.objects.all().delete()
    import_module("games.migrations.0022_proved_par").follow_earlier_wins(apps, None)

    layouts = Layout.objects.order_by("number")
    assert [layout.par for layout in layouts] == [82, 82, SHORTEST]
    first, second = (par.prove_deal.pending(layout_id=layouts[at].pk).get() for at in (0, 2))
    assert second.due_at - first.due_at >= dt.timedelta(seconds=10)
    assert Job.objects.count() == 2
