"""What staff see in the queue, what they can decide, and what reporters are then told."""

import re
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from games.models import Flag, Result
from modes.clubs import running
from modes.clubs.events import organising
from modes.clubs.models import Attempt, Club
from reports.models import Case, Report
from tests.factories import (
    admin_action,
    as_visitor,
    attempt,
    casual,
    client_of,
    make_daily,
    make_user,
    staff_log,
    win,
)
from tests.modes.clubs.steps import inbox_of, make_club, make_event, play_round
from tests.reports.steps import QUEUE, decide, flagged_win, report, rows, told, waiting
from tests.staff.steps import dead_links, staff_with

NO_ACTION = "Staff looked into your report, and took no action. Thank you for it."
VOIDED = "Staff voided the result that you reported. Thank you."
BANNED = "Staff banned the player whom you reported. Thank you."
RENAMED = "Staff removed the name that you reported. Thank you."
CLOSED = "The club that you reported has closed."


@pytest.mark.parametrize("is_flagged_first", [True, False])
def test_a_flag_and_a_flood_of_reports_are_one_row(ada, mod, is_flagged_first):
    game = flagged_win(ada) if is_flagged_first else win(casual(ada)).game
    reporters = [make_user(f"player{number}") for number in range(5)]
    for user in reporters:
        report(user, game=game.pk, note="<script>Look</script>")
    Flag.objects.get_or_create(result=game.result, defaults={"evidence": "Too fast."})
    (row,) = waiting(mod)
    assert all(words in row for words in ("Too fast.", "5 reports in all", "<script>Look"))
    assert decide(mod, "dismiss") == "No action: 1."
    assert [told(user) for user in reporters] == [[NO_ACTION]] * 5
    assert (waiting(mod), rows(mod)[0].endswith("Stands")) == ([], True)
    assert (Flag.objects.get().is_settled, ada.notices.count()) == (True, 0)


@pytest.mark.parametrize("is_in_the_queue", [True, False])
@pytest.mark.parametrize(
    ("about", "action", "page", "its_action", "sentence"),
    [
        ("game", "void", "games/result", "void", VOIDED),
        ("game", "ban", "accounts/user", "ban", BANNED),
        ("player", "ban", "accounts/user", "ban", BANNED),
        ("player", "take_name", "accounts/user", "take_name", RENAMED),
        ("club", "take_club_name", "clubs/club", "take_name", RENAMED),
        ("club", "close", "clubs/club", "close", CLOSED),
    ],
)
def test_a_decision_answers_the_reporter_wherever_it_is_taken(
    ada, ben, mod, is_in_the_queue, about, action, page, its_action, sentence
):
    game, club = flagged_win(ada) if about == "game" else None, make_club(ada, ben)
    subject = {"game": game and game.pk, "player": "ada", "club": club.pk}[about]
    report(ben, "cheating" if game else "name", **{about: subject})
    if is_in_the_queue:
        decide(mod, action)
    else:
        row = {"games/result": game, "accounts/user": ada, "clubs/club": club}[page]
        admin_action(mod, page, its_action, row, reason="Seen")
    assert (told(ben), waiting(mod), len(rows(mod))) == ([sentence], [], 1)
    assert decide(mod, "dismiss").endswith("This has been decided already.")
    assert told(ben) == [sentence]


def test_a_new_name_answers_only_the_reports_of_the_name(ada, ben, cy, mod):
    report(ben, "name", player="ada")
    report(cy, player="ada")
    assert len(rows(mod)) == 1
    client_of(mod).post(f"/admin/accounts/user/{ada.pk}/change/", {"username": "adele"})
    assert (told(ben), told(cy), len(waiting(mod))) == ([RENAMED], [], 1)


def test_a_ban_is_told_once_and_lifting_it_brings_back_a_flagged_win(ada, ben, mod):
    report(ben, game=flagged_win(ada).pk)
    report(ben, player="ada")
    decide(mod, "ban", game=None)
    assert (told(ben), waiting(mod)) == ([BANNED], [])
    assert staff_log() == ["Banned: Seen"] * 2  # of the account, and of the case
    admin_action(mod, "accounts/user", "unban", ada, reason="An appeal")
    assert len(waiting(mod)) == 1


def test_an_organiser_cannot_end_a_report_by_voiding_or_renaming(ada, ben, mod):
    club = make_club(ada, ben)
    event = make_event(club, deals=1)
    game = play_round(ada, event, seconds=60).game
    report(ben, game=game.pk)
    report(ben, "name", club=club.pk)
    organising.void_attempt(event, Attempt.objects.get().pk, "Oops")
    running.rename(as_visitor(ada), club.pk, "Angels")
    assert (told(ben), "The name “The Smiths”" in waiting(mod)[1]) == ([], True)
    decide(mod, "void", game=game)
    assert (told(ben), Result.objects.get().void_reason) == ([VOIDED], "Seen")


def test_a_club_whose_name_is_removed_has_its_organisers_told(ada, ben, mod):
    report(ben, "name", club=make_club(ada, ben).pk)
    decide(mod, "take_club_name")
    assert f"so it is now “{Club.objects.get()}”" in str(inbox_of(ada))
    assert decide(mod, "take_club_name").endswith("has been removed already.")


def test_each_decision_needs_its_own_permission_and_its_own_subject(ada, ben, mod):
    report(ben, "name", player="ada")
    reader = staff_with("Can view report")
    for action in ("dismiss", "ban", "take_name"):
        admin_action(reader, "reports/case", action, Case.objects.get(), reason="Seen")
    judge = staff_with("Can view report", "Can change result")
    assert "Only staff who could act" in decide(judge, "dismiss")
    assert decide(mod, "void").endswith("This is not about a game.")
    assert decide(mod, "close").endswith("This is not about a club.")
    assert (staff_log(), told(ben), make_user("ada").is_active) == ([], [], True)


def test_the_released_permission_shows_flagged_wins_and_no_reporter(ada, ben):
    report(ben, game=flagged_win(ada).pk, note="My note")
    report(ben, player="ada")
    (row,) = rows(staff_with("Can view flagged win"))
    assert ("Too fast." in row, "ben" in row, "My note" in row) == (True, False, False)
    assert client_of(staff_with("Can ban a player")).get(QUEUE).status_code == 403


def test_a_superuser_answers_a_report_of_themselves_without_learning_whose_it_is(ben, root):
    report(ben, player="root", note="Too good")
    report(ben, "other", club=make_club(root, ben).pk)
    for path in (QUEUE, f"{QUEUE}{Case.objects.get(player=root).pk}/change/"):
        page = client_of(root).get(path).text
        assert ("Too good" in page, "· ben" in page) == (True, False)
    admin_action(root, "reports/case", "dismiss", *Case.objects.all(), reason="Innocent")
    assert (Report.objects.filter(outcome="").count(), ben.notices.count()) == (0, 2)


def test_a_moderator_sees_and_decides_no_report_of_themselves_or_their_club(ben, mod):
    report(ben, player="mod")
    report(ben, game=flagged_win(mod).pk)
    report(ben, "other", club=make_club(mod, ben).pk)
    client = client_of(mod)
    assert (rows(mod), "No report or flagged win" in client.get("/admin/").text) == ([], True)
    for case in Case.objects.all():
        assert client.get(f"{QUEUE}{case.pk}/change/").status_code == 302
        admin_action(mod, "reports/case", "dismiss", case, reason="Innocent")
    assert Report.objects.filter(outcome="").count() == 3


def test_only_a_superuser_bans_or_renames_reported_staff(ben, mod):
    report(ben, "name", player=make_user("clerk", is_staff=True).username)
    for action in ("ban", "take_name"):
        assert "Only a superuser" in decide(mod, action)


def test_a_report_opens_no_game_that_the_site_would_hide(ada, ben, mod):
    daily = make_daily()
    hidden = [
        win(attempt(ada, daily)).game,
        play_round(ada, make_event(make_club(ada, ben), deals=1), seconds=60).game,
    ]
    for game in [*hidden, win(casual(ada)).game]:
        report(ben, game=game.pk)
    for row, words in zip(rows(mod), ["is hidden", "is private", "Replay"], strict=True):
        assert words in row
    for game in hidden:
        assert client_of(mod).get(f"/admin/games/game/{game.pk}/replay/").status_code == 404
    assert dead_links(mod) == []
    win(attempt(mod, daily))
    assert "Replay" in rows(mod)[0]


def test_the_list_is_searched_and_filtered_and_its_queries_do_not_grow(ada, ben, mod):
    client, counts = client_of(mod), []
    for name in ("cy", "dot"):
        user = make_user(name)
        report(ben, player=name)
        report(ben, game=win(casual(user)).game.pk)
        report(ben, "other", club=make_club(user, ben, name=f"Club of {name}").pk)
        flagged_win(user)
        with CaptureQueriesContext(connection) as queries:
            client.get(QUEUE)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    for subject in ("flagged", "game", "player", "club"):
        assert len(rows(mod, f"?subject={subject}")) == 2
    assert len(rows(mod, "?q=DOT&_facets=True")) == 4
    assert "Cheating" in client.get(f"{QUEUE}{Case.objects.first().pk}/change/").text


def test_stored_flags_enter_the_queue_as_they_were(ada, mod):
    settled, _ = flagged_win(ada), flagged_win(ada)
    Flag.objects.filter(result=settled.pk).update(is_settled=True)
    Case.objects.all().delete()
    import_module("reports.migrations.0002_cases_for_flags").add_cases(apps, None)
    assert [row.split()[-1] for row in rows(mod)] == ["Waiting", "Stands"]
    report(make_user("ben"), game=settled.pk)
    assert len(waiting(mod)) == len(rows(mod)) == 2


@pytest.mark.parametrize("action", ["void", "dismiss", "take_name"])
def test_of_two_moderators_at_once_one_decides(transactional_db, action):
    ada, ben = make_user("ada"), make_user("ben")
    staff = [make_user(name, is_staff=True, is_superuser=True) for name in ("one", "two")]
    report(ben, "name" if action == "take_name" else "cheating", game=win(casual(ada)).game.pk)

    def decide_and_disconnect(user):
        try:
            return decide(user, action)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(decide_and_disconnect, staff))
    assert len(told(ben)) == 1
    assert len(staff_log()) == (2 if action == "take_name" else 1)


def begin_deciding(staff, action):
    """Chooses an action for the one case, and returns a function that confirms it."""
    client, hidden = client_of(staff), r'name="listed_at" value="(.*?)"'
    form = {"action": action, "_selected_action": Case.objects.get().pk}
    page = client.get(QUEUE)
    page = client.post(QUEUE, form | {"listed_at": re.search(hidden, page.text)[1]})
    form |= {"listed_at": re.search(hidden, page.text)[1], "reason": "Seen"}
    return lambda: client.post(QUEUE, form, follow=True).text


def test_a_report_that_came_after_the_list_was_read_is_not_dismissed(ada, ben, mod):
    report(ben, player="ada")
    confirm = begin_deciding(mod, "dismiss")
    report(late := make_user("late"), player="ada")
    confirm()
    assert (len(told(ben)), told(late), len(waiting(mod))) == (1, [], 1)


def test_a_stale_decision_does_not_take_the_new_name(ada, ben, mod, root):
    report(ben, "other", player="ada")
    first, second = (begin_deciding(staff, "take_name") for staff in (mod, root))
    first()
    client_of(ada).post("/accounts/name/", {"username": "Gran"})
    assert "since you opened the list" in second()
    assert User.objects.get(pk=ada.pk).username == "Gran"


def test_an_action_that_cannot_apply_is_refused_before_its_reason_is_asked(ada, ben, mod):
    report(ben, player="ada")
    assert "not about a" in admin_action(mod, "reports/case", "void", Case.objects.get()).text


def test_the_form_wants_words_for_something_else(ada, ben):
    page = client_of(ben).post(reverse("reports:new") + "?player=ada", {"reason": "other"})
    assert ("Say in a few words" in page.text, Report.objects.count()) == (True, 0)
