"""Each task in docs/staff.md is done with only the permissions that its row names."""

import datetime as dt
import re
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Permission

from accounts.mail import addresses
from accounts.models import Invitation, RefusedWord, Token, User
from games.engine.boards import format_board
from games.engine.deals import seeded_deal
from games.models import Daily, Flag, Result
from modes.clubs.events import scheduling
from modes.clubs.events.scheduling import unschedule
from modes.clubs.models import Club, Event, Repeat
from modes.puzzles.models import Puzzle
from tests.factories import (
    admin_action,
    attempt,
    client_of,
    make_daily,
    make_room,
    play_streak,
    token_of,
    win,
)
from tests.modes.clubs.steps import DAY, make_club, make_event, play_round
from tests.modes.duels.steps import rated_duel
from tests.modes.puzzles import steps as puzzles
from tests.modes.tables.steps import make_table
from tests.reports.steps import report
from tests.staff.steps import dead_links, follow, links_in, names_in, section, staff_with

# Each task's title without its links, and its permissions.
TASKS = {
    re.sub(r"\[(.*?)\]\(.*?\)", r"\1", cells[1]).strip(): names_in(cells[3])
    for cells in (row.split("|") for row in re.findall(r"^\| .*", section("Tasks"), re.M)[1:])
}
EVENT = {
    "name": "Open",
    "deals": 3,
    "minutes": 15,
    "by": "time",
    "variant": "8x4",
    "time_zone": "UTC",
    "starts_at_0": "2030-05-02",
    "starts_at_1": "09:00",
    "ends_at_0": "2030-05-03",
    "ends_at_1": "09:00",
}
QUEUE = "Reports and flagged wins"
STEPS = {}


def task(title):
    return lambda steps: STEPS.setdefault(title, steps)


@pytest.fixture
def site(db, set_time, ada, ben, monkeypatch):
    """Has a row for each of the admin's lists."""
    set_time("2030-05-01 12:00")
    monkeypatch.setattr("games.moderation.dailies.number_of", lambda position: None)  # it is slow
    unschedule(Event.objects.all())
    Repeat.objects.all().delete()
    scheduling.keep_sites_own()
    result = win(attempt(ada, make_daily()), seconds=1).game.result
    club = make_club(ada, ben)
    play_round(ada, make_event(club, deals=1), seconds=60)
    play_streak(ada, "w")
    rated_duel(ada, ben)
    make_room(ada)
    token_of(ada)
    puzzles.without_the_starter_set()
    Flag.objects.create(result=result, evidence="Fast")
    report(ben, club=club.pk, reason="name", note="Rude")
    return SimpleNamespace(
        ada=ada,
        result=result,
        flagged=result.game.case_set.get(),
        club=club,
        table=make_table(ada, ben),
        event=make_event(None, opens_in=DAY, deals=1, name="Spring"),
        tomorrow=make_daily(dt.date(2030, 5, 2)),
        address=EmailAddress.objects.create(user=ada, email="ada@example.org"),
        invitation=Invitation.objects.create(note="Gran"),
        puzzle=puzzles.store(puzzles.FINISH),
    )


def go(staff, *texts):
    page = client_of(staff).get("/admin/")
    for text in texts:
        page = follow(page, text)
    return page


def save(page, **fields):
    reply = page.client.post(page.request["PATH_INFO"], fields, follow=True)
    assert (reply.status_code, "successfully" in reply.text) == (200, True)
    return reply


def add(staff, path, **fields):
    overview = go(staff)
    assert ("Add", f"/admin/{path}/add/") in links_in(overview)
    return save(overview.client.get(f"/admin/{path}/add/"), **fields)


def act(staff, heading, action, row):
    page = go(staff, heading)
    assert f'<option value="{action}"' in page.text
    path = page.request["PATH_INFO"].removeprefix("/admin/").strip("/")
    reply = admin_action(staff, path, action, row, reason="A reason")
    assert reply.status_code == 200
    return reply


@task("Judge flagged wins")
def judge(staff, site):
    queue = go(staff, "Decide 1 report or flagged win")
    assert "Position in the game" in follow(queue, "Replay").text
    assert "<td>move</td>" in follow(queue, "Log").text
    assert "Stands" in act(staff, QUEUE, "dismiss", site.flagged).text
    assert "Voided: A reason" in act(staff, QUEUE, "void", site.flagged).text


@task("Read reports")
def read_reports(staff, site):
    assert "Rude" in go(staff, QUEUE).text


@task("Void or restore a result")
def void(staff, site):
    for action, count in [("void", 1), ("restore", 0)]:
        act(staff, "Results", action, site.result)
        assert Result.objects.filter(voided=True).count() == count


@task("Ban a player, or lift a ban")
def ban(staff, site):
    for action, is_active in [("ban", False), ("unban", True)]:
        act(staff, "Users", action, site.ada)
        assert User.objects.get(username="ada").is_active == is_active


@task("Rename a player")
def rename(staff, site):
    save(go(staff, "Users", "ada"), username="adele")
    assert User.objects.get(pk=site.ada.pk, is_active=True).username == "adele"
    act(staff, "Users", "take_name", site.ada)
    assert User.objects.get(pk=site.ada.pk).must_choose_name


@task("Keep a word out of names")
def list_word(staff, site):
    add(staff, "accounts/refusedword", word="Darn")
    page = act(staff, "Refused words", "delete_selected", RefusedWord.objects.get(word="darn"))
    assert "Are you sure" in page.text


@task("Help with a forgotten password")
def reset(staff, site):
    assert "/password/reset/key/" in act(staff, "Users", "reset_link", site.ada).text


@task("Change or remove a player's email address")
def change_address(staff, site):
    save(go(staff, "Users", "ada"), username="ada", email="new@example.org")
    assert addresses.confirmed_by("new@example.org") == site.ada
    save(go(staff, "Users", "ada"), username="ada", email="")
    assert not EmailAddress.objects.exists()


@task("Confirm an address for a player")
def confirm_address(staff, site):
    act(staff, "Email addresses", "make_verified", site.address)
    assert addresses.confirmed_by("ada@example.org") == site.ada


@task("Remove a lost passkey or second step")
def remove_authenticator(staff, site):
    act(staff, "Authenticators", "remove", site.ada.authenticator_set.create(type="totp", data={}))
    assert not site.ada.authenticator_set.exists()


@task("Say who runs the site")
def say_who(staff, site):
    assert "Ann" in save(go(staff, "Name and contact"), name="Ann", contact="At the desk").text


@task("Edit the about, privacy or terms page")
def edit_page(staff, site):
    page = save(go(staff, "Pages", "Privacy"), own_text="Nothing leaves.")
    assert "Nothing leaves." in page.client.get("/privacy/").text


@task("Announce something")
def announce(staff, site):
    page = add(staff, "about/announcement", text="Tea", ends_at_0="2031-01-01", ends_at_1="12:00")
    assert ">Tea<" in page.client.get("/help/").text
    save(follow(page, "Tea"), text="Tea", ends_at_0="2030-01-01", ends_at_1="12:00")
    assert ">Tea<" not in page.client.get("/help/").text


@task("Revoke a token")
def revoke(staff, site):
    act(staff, "Tokens", "revoke", Token.objects.get())
    assert not Token.objects.exists()


@task("Invite someone")
def invite(staff, site):
    form = {"note": "Pa", "uses": 1, "expires_at_0": "2031-01-01", "expires_at_1": "12:00"}
    page = add(staff, "accounts/invitation", **form)
    assert Invitation.objects.get(note="Pa").path in page.text
    assert "Gran" not in go(staff, "Invitations").text
    others = page.client.get(f"/admin/accounts/invitation/{site.invitation.pk}/", follow=True)
    assert site.invitation.key not in others.text


@task("Change or withdraw an invitation")
def withdraw_invitation(staff, site):
    page = go(staff, "Invitations", str(site.invitation))
    save(page, uses=5, expires_at_0="2031-01-01", expires_at_1="12:00")
    act(staff, "Invitations", "withdraw", site.invitation)
    assert Invitation.objects.get(uses=5).is_withdrawn


@task("Deal a future daily again")
def deal_again(staff, site):
    assert "has a new deal" in act(staff, "Dailies", "deal_again", site.tomorrow).text


@task("Add a daily")
def add_daily(staff, site):
    add(staff, "games/daily", date="2030-06-01")
    assert Daily.objects.filter(date="2030-06-01").exists()


@task("Enter a future daily's board")
def enter_board(staff, site):
    board = format_board(seeded_deal(b"new"))
    save(go(staff, "See its board and solution"), new_board=board)
    assert Daily.objects.get(pk=site.tomorrow.pk).layout.board == board


@task("Add a public event")
def add_event(staff, site):
    add(staff, "clubs/event", **EVENT)
    assert Event.objects.get(name="Open").creator == staff


@task("Change or cancel an event that has not started")
def change_event(staff, site):
    page = go(staff, "Events", "Spring")
    save(page, **EVENT, seen=page.context["adminform"].form["seen"].value())
    act(staff, "Events", "cancel", Event.objects.get(name="Open"))
    assert not Event.objects.filter(pk=site.event.pk).exists()


@task("Switch the site's weekly event off, or on")
def switch(staff, site):
    for action, is_running in [("off", False), ("on", True)]:
        act(staff, "Weekly repeats", action, Repeat.objects.get())
        assert Repeat.objects.get().is_running == is_running


@task("Look into a club")
def look_into_club(staff, site):
    page = go(staff, "Clubs", "The Smiths")
    assert "ada · organiser · joined 1 May 2030" in page.text
    for text in ("Events", "Cup", "Attempts"):
        page = follow(page, text)
    assert 'field-player">ada<' in page.text


@task("Close a club, or remove its name")
def close_club(staff, site):
    act(staff, "Clubs", "take_name", site.club)
    act(staff, "Clubs", "close", site.club)
    assert Club.objects.get(name__startswith="Club ").closed_at


@task("Withdraw a puzzle, or offer it again")
def withdraw_puzzle(staff, site):
    for action, is_withdrawn in [("withdraw", True), ("restore", False)]:
        act(staff, "Puzzles", action, site.puzzle)
        assert Puzzle.objects.get(pk=site.puzzle.pk).is_withdrawn == is_withdrawn


@task("Look into a win streak")
def look_into_streak(staff, site):
    assert go(staff, "Streaks", "Its results").context["cl"].result_count == 1


@task("Look into a duel or a rating")
def look_into_duel(staff, site):
    assert go(staff, "Duels", "Result").context["cl"].result_count == 1
    assert "View rating" in go(staff, "Ratings", "ada").text


@task("Look into a race")
def look_into_race(staff, site):
    assert "ada" in go(staff, "Races").text


@task("Look into a shared table")
def look_into_table(staff, site):
    assert "2. ben (seated)" in go(staff, "Tables", site.table.pk).text


@task("Look into any game")
def look_into_game(staff, site):
    page = client_of(staff).get("/admin/games/game/")
    for game_id in Result.objects.values_list("pk", flat=True):
        assert "Position in the game" in follow(follow(page, game_id), "View on site").text


@task("See what staff have done")
def read_log(staff, site):
    admin_action(
        staff_with("Can ban a player", username="mod"), "accounts/user", "ban", site.ada, reason="X"
    )
    assert "Banned: X" in go(staff, "Log entries").text


def test_the_manual_and_the_tests_have_the_same_tasks():
    assert TASKS.keys() == STEPS.keys()


@pytest.mark.parametrize("title", TASKS)
def test_a_task_needs_no_other_permission_and_shows_no_dead_link(site, title):
    staff = staff_with(*TASKS[title])
    STEPS[title](staff, site)
    assert dead_links(staff) == []


@pytest.mark.parametrize(
    ("title", "missing"),
    [(title, name) for title, names in TASKS.items() if len(names) > 1 for name in names],
)
def test_a_task_needs_each_of_its_permissions(site, title, missing):
    with pytest.raises((AssertionError, KeyError)):
        STEPS[title](staff_with(*set(TASKS[title]) - {missing}), site)


def test_no_permission_to_view_shows_a_dead_link_by_itself(site):
    staff = staff_with()
    for permission in Permission.objects.filter(codename__startswith="view_"):
        staff.user_permissions.set([permission])
        assert dead_links(staff) == [], permission


def test_the_overview_names_real_permissions(db):
    assert staff_with(*names_in(section("The overview"))).user_permissions.count() == 6


def test_a_superuser_has_every_link_and_none_is_dead(site, root):
    revoke(root, site)
    assert dead_links(root) == []
    for heading in ("Duels", "Attempts"):
        assert {"Result", "Replay"} <= dict(links_in(go(root, heading))).keys()
    assert "Change user" in go(root, "Results", site.result.pk, "ada").text


def test_whoever_judges_flags_gets_only_the_flagged_games(site):
    judge = staff_with(*TASKS["Judge flagged wins"], "Can view duel", "Can view attempt")
    assert dead_links(judge) == []
    assert go(judge, "Results").text.count(">Replay</a>") == 1
    client, other = client_of(judge), Result.objects.filter(flag=None).first()
    assert list(client.get("/admin/games/game/").context["cl"].result_list) == [site.result.game]
    assert client.get(f"/admin/games/game/{other.pk}/replay/").status_code == 404
    assert client.get(f"/admin/games/game/{other.pk}/change/").url == "/admin/"
