import datetime as dt

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from games.engine.boards import format_board
from games.engine.deals import numbered_deal
from games.engine.moves import format_line, parse_line
from games.engine.rules import play_line
from games.models import Daily, Flag, Layout, Result
from games.solver.solving import solve_shortest
from tests.factories import (
    admin_action,
    attempt,
    casual,
    client_of,
    do,
    do_follow_ups,
    make_daily,
    make_user,
    order,
    win,
)


@pytest.fixture
def staff(root, set_time):
    set_time("2030-05-01 12:00")
    return client_of(root)


def logged():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")]


@pytest.mark.parametrize("query", ["q=ADA", "q=617", "outcome=resigned"])
def test_games_are_searched_and_filtered(staff, ada, ben, query):
    wanted, other = do(casual(ada, 617), "resign").game, casual(ben).game
    page = staff.get(f"/admin/games/game/?{query}").text
    assert wanted.pk in page
    assert other.pk not in page


def test_a_games_log_is_shown_and_cannot_be_changed(staff, ada):
    path = f"/admin/games/game/{do(casual(ada), '1a').game.pk}/change/"
    assert "<td>move</td><td>1a</td>" in staff.get(path).text
    assert staff.post(path, {"kind": "daily"}).status_code == 403


def test_staff_see_the_board_of_an_open_daily(staff):
    daily = make_daily()
    assert daily.layout.board in staff.get(f"/admin/games/daily/{daily.date}/change/").text


def test_staff_watch_an_open_daily_in_the_admin_alone(staff, ada):
    game = win(attempt(ada, make_daily())).game
    assert staff.get(f"/admin/games/game/{game.pk}/replay/").status_code == 200
    assert staff.get(f"/games/{game.pk}/replay/").status_code == 403
    powerless = client_of(make_user("clerk", is_staff=True))
    assert powerless.get(f"/admin/games/game/{game.pk}/replay/").status_code == 403


def test_only_a_future_daily_is_dealt_again(staff, root):
    today, tomorrow = make_daily(), make_daily(dt.date(2030, 5, 2))
    page = admin_action(root, "games/daily", "deal_again", today, tomorrow).text
    assert "The daily of 2030-05-01 is fixed" in page
    kept, fresh = (daily.layout for daily in Daily.objects.order_by("date"))
    assert kept.board == today.layout.board != fresh.board
    assert play_line(fresh.position, parse_line(fresh.solution)).is_won
    assert (logged(), Layout.objects.count()) == (["Dealt afresh."], 2)


def test_a_board_is_entered_until_its_date_begins(staff, set_time):
    first, second = (format_board(numbered_deal(deal)) for deal in (5, 6))
    staff.post("/admin/games/daily/add/", {"date": "2030-05-09", "new_board": first})
    assert Daily.objects.get().layout.board == first
    staff.post("/admin/games/daily/2030-05-09/change/", {"new_board": second})
    set_time("2030-05-09 00:00")
    assert (
        staff.post("/admin/games/daily/2030-05-09/change/", {"new_board": first}).status_code == 403
    )
    assert (Daily.objects.get().layout.board, logged()) == (second, ["Board entered."] * 2)


@pytest.mark.parametrize(
    ("date", "board", "cause"),
    [
        ("2030-05-09", format_board(numbered_deal(11982)), "the verdict is lost"),
        ("2030-05-09", "#617", "cannot be a numbered deal"),
        ("2030-05-09", format_board(numbered_deal(1)) + "\n1a", "opening layout alone"),
        ("2030-05-09", "hello", "no deal or board here"),
        ("2030-05-01", "", "is fixed"),
    ],
    ids=["lost", "numbered", "moves", "unreadable", "today"],
)
def test_an_unfit_daily_is_refused_with_the_cause(staff, date, board, cause):
    assert cause in staff.post("/admin/games/daily/add/", {"date": date, "new_board": board}).text
    assert not Daily.objects.exists()


def test_voiding_needs_a_reason_and_the_permission(staff, root, ada):
    win(casual(ada))
    assert (
        "required"
        in admin_action(root, "games/result", "void", Result.objects.get(), reason=" ").text
    )
    clerk = make_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_result"))
    admin_action(clerk, "games/result", "void", Result.objects.get(), reason="A whim")
    assert (Result.objects.get().voided, logged()) == (False, [])


def test_mechanical_wins_are_queued_with_evidence_and_stay_ranked_until_staff_act(staff, root):
    line = format_line(solve_shortest(numbered_deal(1)).line)
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(solution=line)
    win(casual(make_user("human")), seconds=120)
    win(casual(make_user("rapid")), seconds=5)
    copy = casual(make_user("copier"))
    for move in line.split():
        copy.commit(copy.judge_at(order(move), 120_000))

    do_follow_ups()

    evidence = dict(Flag.objects.values_list("result__player__username", "evidence"))
    assert evidence.keys() == {"rapid", "copier"}
    assert "inhuman pace" in evidence["rapid"]
    assert "solver's own line" in evidence["copier"]
    assert f"{copy.game.pk}/replay/" in staff.get("/admin/games/flag/").text
    assert Result.objects.filter(on_boards=True).count() == 3

    for name, action in [("rapid", "void"), ("copier", "dismiss")]:
        flag = Flag.objects.get(result__player__username=name)
        admin_action(root, "games/flag", action, flag, reason=name)
    assert Result.objects.get(on_boards=False).void_reason == "rapid"
    assert logged() == ["Voided: rapid", "Let stand: copier"]
    assert not Flag.objects.filter(is_settled=False).exists()
