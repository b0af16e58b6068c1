"""A new way to play, made here from the seams alone."""

import datetime as dt

import pytest
from django.utils import timezone

from core.refusals import NotAllowed
from games import modes
from games.access import sight
from games.contests import entrants
from games.dealing import starts
from games.dealing.creating import Started
from games.models import Entrant, Game, Layout, Terms
from games.modes import Mode
from games.play.loaded import Play
from games.wire import states
from tests.factories import (
    as_visitor,
    attempt,
    client_of,
    do,
    known_layout,
    make_daily,
    make_user,
    post,
    win,
)
from tests.reference import solution

pytestmark = pytest.mark.django_db

QUARTER_HOUR = dt.timedelta(minutes=15)


@pytest.fixture
def members(ada, ben):
    return {ada.pk, ben.pk}


@pytest.fixture
def club(members, monkeypatch, settings, tmp_path):
    (tmp_path / "panel.html").write_text("<aside>Club panel for {{ game.player }}</aside>")
    (tmp_path / "result.html").write_text("<a>Back to the club</a>")
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [{**engine, "DIRS": [*engine["DIRS"], tmp_path]}]
    monkeypatch.setattr(modes, "_by_kind", dict(modes._by_kind))
    monkeypatch.setattr(modes, "KIND_LABELS", {})
    return modes.register(
        Mode(
            kind="a_round_of_a_clubs_weekly_event",
            label="Club round",
            admits=lambda game, visitor: visitor.user_id in members,
            panel="panel.html",
            result="result.html",
        )
    )


@pytest.fixture
def enter(club):
    contest = entrants.open_contest(known_layout(), closes_at=timezone.now() + 4 * QUARTER_HOUR)

    def enter(user):
        when = {"starts_at": timezone.now(), "lasts": QUARTER_HOUR}
        return Play.load(entrants.enter(contest, as_visitor(user), club, **when).game)

    return enter


def test_a_game_whose_terms_say_nothing_is_unranked_and_gets_no_help(client, ada):
    layout = Layout.objects.numbered(1)
    game = Game.objects.create(player=ada, started_signed_in=True, kind="new", layout=layout)
    play = do(Play.load(game), solution(1)[0])
    for word in ("hint", "pause", "undo", "restart"):
        with pytest.raises(NotAllowed):
            do(play, word)
    assert not states.state(play)["can_undo"]
    assert game.pk not in client.get("/live/").text
    assert Game.objects.filter(pk=game.pk, **vars(Terms())).exists()

    state = states.state(do(play, *solution(1)[1:]))
    assert (state["status"], state["ranked"], state["unranked_reason"]) == (
        "won",
        False,
        "unranked",
    )
    assert client.get("/api/v1/leaderboards/deals/1").json()["total"] == 0
    assert not client.get("/players/ada/").context["history"]
    assert game.pk in client_of(ada).get("/players/ada/").text


def test_a_mode_supplies_its_panel_and_its_result(enter, ada):
    page = client_of(ada).get(enter(ada).game.get_absolute_url()).text
    assert "Club panel for ada" in page
    assert "Back to the club" in page
    assert "companion.css" in page
    assert "Send this deal" not in page  # who would not be let in


def test_its_contest_is_for_members_whose_attempt_is_over(enter, members, client, ada, ben):
    game = win(enter(ada)).game
    path = f"/api/v1/games/{game.pk}"
    assert (client.get(path).status_code, client_of(ben).get(path).status_code) == (404, 403)
    own = enter(ben)
    assert client_of(ben).get(path).status_code == 403
    do(own, "resign")
    assert client_of(ben).get(path).status_code == 200
    assert [entrant.status for entrant in Entrant.objects.order_by("pk")] == ["won", "resigned"]

    practice = post(client_of(ben), "games", {"from_game": game.pk}).json()["id"]
    assert client.get(f"/api/v1/games/{practice}/standing").status_code == 404
    watchings = [sight.Watching(as_visitor(user), game.pk) for user in (ada, ben)]
    assert sight.no_longer_watchable(watchings) == {}
    members.remove(ben.pk)
    assert list(sight.no_longer_watchable(watchings)) == watchings[1:]


def test_a_crowd_watching_a_contest_is_checked_in_two_queries(ada, django_assert_num_queries):
    daily = make_daily()
    game, crowd = attempt(ada, daily).game, [make_user(f"player{number}") for number in range(20)]
    for user in crowd[1:]:
        do(attempt(user, daily), "resign")
    watchings = [sight.Watching(as_visitor(user), game.pk) for user in crowd]
    with django_assert_num_queries(2):
        assert list(sight.no_longer_watchable(watchings)) == watchings[:1]


def test_a_mode_adds_its_own_way_to_ask_for_a_game(enter, ada, monkeypatch):
    def start_round(visitor, event, number):
        assert (visitor.user_id, event, number) == (ada.pk, "weekly", 2)
        return Started(enter(ada).game)

    monkeypatch.setattr(starts, "_by_first_field", dict(starts._by_first_field))
    starts.offer(start_round, event=starts.Field(str), round=starts.Field(int, int))
    reply = client_of(ada).post("/games/new/", {"event": "weekly", "round": "2"})
    assert reply.url == Entrant.objects.get().game.get_absolute_url()
    assert starts.start_game(as_visitor(ada), {"event": False}).game.kind == "casual"
    with pytest.raises(ValueError, match="round goes with event"):
        starts.require_one_way(["deal", "round"])
