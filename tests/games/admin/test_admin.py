import pytest
from django.contrib.auth.models import Permission

from games.engine.deals import numbered_deal
from games.engine.moves import format_line
from games.models import Flag, Layout, Result
from games.solver.solving import solve_shortest
from reports.models import Case
from tests.factories import (
    admin_action,
    attempt,
    casual,
    client_of,
    do,
    do_game_jobs,
    make_daily,
    make_user,
    player_command,
    staff_log,
    win,
)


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


def test_staff_watch_an_open_daily_in_the_admin_alone(staff, ada):
    game = win(attempt(ada, make_daily())).game
    assert staff.get(f"/admin/games/game/{game.pk}/replay/").status_code == 200
    assert staff.get(f"/games/{game.pk}/replay/").status_code == 403
    powerless = client_of(make_user("clerk", is_staff=True))
    assert powerless.get(f"/admin/games/game/{game.pk}/replay/").status_code == 403


def test_voiding_needs_a_reason_and_the_permission(staff, root, ada):
    win(casual(ada))
    assert (
        "required"
        in admin_action(root, "games/result", "void", Result.objects.get(), reason=" ").text
    )
    clerk = make_user("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_result"))
    admin_action(clerk, "games/result", "void", Result.objects.get(), reason="A whim")
    assert (Result.objects.get().voided, staff_log()) == (False, [])


def test_mechanical_wins_are_queued_with_evidence_and_stay_ranked_until_staff_act(staff, root):
    line = format_line(solve_shortest(numbered_deal(1)).line)
    Layout.objects.filter(pk=Layout.objects.numbered(1).pk).update(solution=line)
    win(casual(make_user("human")), seconds=120)
    win(casual(make_user("rapid")), seconds=5)
    copy = casual(make_user("copier"))
    for move in line.split():
        copy.commit(copy.judge_at(player_command(move), 120_000))

    do_game_jobs()

    evidence = dict(Flag.objects.values_list("result__player__username", "evidence"))
    assert evidence.keys() == {"rapid", "copier"}
    assert "inhuman pace" in evidence["rapid"]
    assert "solver's own line" in evidence["copier"]
    assert f"{copy.game.pk}/replay/" in staff.get("/admin/reports/case/").text
    assert Result.objects.filter(on_boards=True).count() == 3

    for name, action in [("rapid", "void"), ("copier", "dismiss")]:
        case = Case.objects.get(player__username=name)
        admin_action(root, "reports/case", action, case, reason=name)
    assert Result.objects.get(on_boards=False).void_reason == "rapid"
    assert staff_log() == ["Voided: rapid", "No action: copier"]
    assert not Flag.objects.filter(is_settled=False).exists()


@pytest.fixture
def flag(staff, ada):
    win(casual(ada), seconds=5)
    do_game_jobs()
    return Flag.objects.get()


def test_an_action_that_changes_nothing_says_so_and_is_not_logged(root, flag):
    page = admin_action(root, "games/result", "restore", flag.result, reason="Oops").text
    assert ("nothing to restore" in page, "Restored: " in page) == (True, False)
    for reason in ("First", "Second"):
        page = admin_action(root, "games/result", "void", flag.result, reason=reason).text
    assert "voided already" in page
    assert (Result.objects.get().void_reason, staff_log()) == ("First", ["Voided: First"])
