"""Getting into a club and out of it, and who runs it."""

import re

import pytest
from django.test import Client

from accounts.models import Notice, User
from accounts.relations import follow
from modes.clubs import joining
from modes.clubs.models import Club
from tests.factories import admin_action, client_of, make_user, post
from tests.modes.clubs.steps import (
    DAY,
    act,
    do_event_jobs,
    inbox_of,
    make_club,
    make_event,
    play_round,
)

pytestmark = pytest.mark.usefixtures("wednesday")

PASSWORD = "correct horse battery"


def join(user, club, key=None):
    return post(client_of(user), f"clubs/{club.pk}/join", {"invite": key or club.invitation.key})


def organisers(club):
    theirs = club.memberships.filter(is_organiser=True, player__is_active=True)
    return sorted(membership.player.username for membership in theirs)


def sign_up(client, path, name="newcomer"):
    return client.post(path, {"username": name, "password1": PASSWORD}, follow=True)


def test_a_club_is_made_joined_and_left_through_the_api(ada, ben):
    made = post(client_of(ada), "clubs", {"name": "  The\nSmiths "})
    club = Club.objects.get()
    assert (made.status_code, made.json()["id"], club.name) == (201, club.pk, "The Smiths")
    for _ in range(2):
        joined = join(ben, club, made.json()["invite"]).json()
    assert (joined["members"], joined["organiser"], joined["invite"]) == (2, False, None)
    assert client_of(ben).get("/api/v1/clubs").json()["entries"] == [joined]
    assert post(client_of(ada), f"clubs/{club.pk}/leave").json()["reason"] == "last_organiser"
    for user in (ben, ada):
        assert post(client_of(user), f"clubs/{club.pk}/leave").status_code == 200
    assert join(ben, club).json()["reason"] == "club_closed"


def test_the_form_sent_twice_makes_one_club_and_keeps_a_bad_name(ada):
    assert len({client_of(ada).post("/clubs/", {"name": "Us"}).url for _ in range(2)}) == 1
    page = client_of(ada).post("/clubs/", {"name": "x" * 41}).text
    assert ("40 characters at most" in page, "x" * 41 in page) == (True, True)


@pytest.mark.parametrize("sign_ups", ["open", "invite"])
def test_someone_with_no_account_follows_the_link_and_lands_in_the_club(club, settings, sign_ups):
    settings.FREECELL_SIGN_UP, client = sign_ups, Client()
    page = client.get(link := club.invitation.get_absolute_url()).text
    assert ("The Smiths" in page, "3 members" in page) == (True, True)
    assert (club.pk in page, "/players/ada/" in page) == (False, False)
    landed = sign_up(client, client.post(link).url)
    assert landed.request["PATH_INFO"] == club.get_absolute_url()
    assert "Welcome to The Smiths." in landed.text


def test_someone_with_an_account_signs_in_and_lands_in_the_club(club):
    User.objects.create_user("dan", password=PASSWORD)
    client = Client()
    door = client.post(club.invitation.get_absolute_url(), {"sign_in": ""}).url
    landed = client.post(door, {"login": "dan", "password": PASSWORD}, follow=True)
    assert landed.request["PATH_INFO"] == club.get_absolute_url()


@pytest.mark.parametrize("sign_ups", ["open", "invite"])
@pytest.mark.parametrize("method", ["get", "post"])
def test_a_link_that_was_left_enrols_nobody_who_comes_later(club, settings, sign_ups, method):
    settings.FREECELL_SIGN_UP = sign_ups
    User.objects.create_user("dan", password=PASSWORD)
    newcomer, returning = Client(), Client()
    for client in (newcomer, returning):
        getattr(client, method)(club.invitation.get_absolute_url())
    assert sign_up(newcomer, "/accounts/signup/").context["user"].username == "newcomer"
    assert returning.post("/accounts/login/", {"login": "dan", "password": PASSWORD}).url == "/"
    assert club.memberships.count() == 3


def test_signing_in_from_the_top_of_the_links_page_still_asks_whether_to_join(club):
    User.objects.create_user("dan", password=PASSWORD)
    (client := Client()).get(link := club.invitation.get_absolute_url())
    form = {"login": "dan", "password": PASSWORD, "next": link}
    assert "Join the club" in client.post("/accounts/login/", form, follow=True).text


def test_the_club_leads_to_the_pressing_event_and_names_who_has_rounds_left(club, ada, ben):
    def page():
        return client_of(ada).get(club.get_absolute_url()).context

    weekly = make_event(club, lasts=7 * DAY, deals=2)
    make_event(club, opens_in=DAY)
    for user, number in ((ada, 1), (ben, 1), (ben, 2)):
        play_round(user, weekly, number)
    assert page()["first_event"] == weekly
    assert dict(page()["events"])[weekly] == ["cat", "ada (1 left)"]
    together = make_event(club, opens_in=DAY / 720, lasts=DAY / 24)
    assert page()["first_event"] == together


@pytest.mark.parametrize(("sign_ups", "has_account"), [("open", True), ("invite", False)])
def test_a_link_that_is_renewed_during_the_sign_up(club, ada, settings, sign_ups, has_account):
    settings.FREECELL_SIGN_UP, client = sign_ups, Client()
    door = client.post(club.invitation.get_absolute_url()).url
    act(ada, club, "renew")
    assert "has been renewed" in sign_up(client, door).text
    assert User.objects.filter(username="newcomer").exists() == has_account
    assert club.memberships.count() == 3


def test_an_invitation_that_does_not_work_says_why(club, ada, ben, monkeypatch):
    dan, old = make_user("dan"), club.invitation.key

    def said(user, key):
        page = client_of(user).get(f"/clubs/join/{key}/")
        answer = join(user, club, key)
        assert (page.status_code, "The Smiths" in page.text) == (answer.status_code, False)
        assert answer.json()["message"] in page.text
        return answer.json()["reason"]

    assert said(dan, old[:-1]) == "no_such_invitation"
    assert join(dan, club, make_club(ben).invitation.key).json()["reason"] == "no_such_invitation"
    act(ada, club, "renew")
    assert said(dan, old) == "invitation_renewed"
    monkeypatch.setattr(joining, "MOST_MEMBERS", 3)
    assert said(dan, club.invitation.key) == "club_full"
    act(ada, club, "remove", player=ben.pk)
    assert said(ben, club.invitation.key) == "removed_from_club"
    assert inbox_of(ben) == ["An organiser removed you from “The Smiths”."]
    act(ada, club, "let_back", player=ben.pk)
    assert join(ben, club).status_code == 200
    act(ada, club, "close")
    assert said(dan, club.invitation.key) == "club_closed"


def test_the_limits_on_clubs(ada, ben, monkeypatch):
    clubs = [make_club(ada) for _ in range(joining.MOST_MADE)]
    assert post(client_of(ada), "clubs", {"name": "More"}).json()["reason"] == "too_many_clubs_made"
    act(ada, clubs.pop(), "close")
    assert post(client_of(ada), "clubs", {"name": "More"}).status_code == 201
    monkeypatch.setattr(joining, "MOST_JOINED", 2)
    assert [join(ben, club).json().get("reason") for club in clubs[:3]] == [
        None,
        None,
        "too_many_clubs",
    ]


def test_only_organisers_change_a_club(club, ben, cat):
    before = club.invitation.key
    for action in ("rename", "renew", "close", "remove", "let_back", "promote", "demote"):
        page = act(ben, club, action, player=cat.pk, name="Mine")
        assert ("Only an organiser" in page, before in page) == (True, False), action
    club.refresh_from_db()
    assert (club.name, club.closed_at, club.invitation.key) == ("The Smiths", None, before)
    assert (organisers(club), club.memberships.count()) == (["ada"], 3)


def test_the_only_organiser_hands_over_before_going(club, ada, ben, root):
    for action in ("leave", "demote", "remove"):
        assert "You are the only organiser" in act(ada, club, action, player=ada.pk)
    assert "not in the club" in act(ada, club, "promote", player=root.pk)
    act(ada, club, "promote", player=ben.pk)
    assert "You have left" in act(ada, club, "leave")
    assert (organisers(club), inbox_of(ben)) == (
        ["ben"],
        ["You are now an organiser of “The Smiths”."],
    )


def test_the_oldest_member_takes_over_from_one_who_is_banned_or_deleted(club, ada, ben, cat, root):
    event = make_event(club, opens_in=DAY, repeats=True)
    admin_action(root, "accounts/user", "ban", ada, reason="Rude")
    assert organisers(club) == ["ben"]
    ben.delete()
    assert organisers(club) == ["cat"]
    cat.delete()
    club.refresh_from_db()
    event.repeat.refresh_from_db()
    assert (bool(club.closed_at), club.events.exists(), event.repeats) == (True, False, False)


def test_nobody_joins_a_club_whose_only_member_is_banned(ada, ben, root):
    key = (club := make_club(ada)).invitation.key
    admin_action(root, "accounts/user", "ban", ada, reason="Rude")
    assert join(ben, club, key).status_code == 404


@pytest.mark.parametrize("by_staff", [False, True])
def test_a_closed_club_keeps_its_results_and_starts_nothing(
    club, ada, ben, root, set_time, by_staff
):
    event = make_event(club, repeats=True)
    do_event_jobs()
    if by_staff:
        admin_action(root, "clubs/club", "close", club, reason="Spam")
    else:
        act(ada, club, "close")
    play_round(ben, event, seconds=60)
    set_time("2030-05-10 12:00")
    do_event_jobs()
    assert list(club.events.all()) == [event]
    assert "“The Smiths” has closed." in inbox_of(ben)
    assert "Past champions" in client_of(ben).get(club.get_absolute_url()).text
    assert client_of(ada).get(f"/clubs/{club.pk}/events/new/").status_code == 409
    assert "You have left" in act(ada, club, "leave")


def test_a_season_adds_up_a_years_events_for_those_who_are_still_members(
    club, ada, ben, cat, set_time
):
    for day, order in [
        ("2030-12-01", [cat, ada, ben]),
        ("2030-12-08", [ada, ben]),
        ("2031-01-05", [ben]),
    ]:
        set_time(f"{day} 12:00")
        event = make_event(club, deals=1)
        for seconds, user in enumerate(order, 60):
            play_round(user, event, seconds=seconds)
    set_time("2031-01-07 12:00")
    do_event_jobs()
    act(cat, club, "leave")

    def season(**query):
        rows = client_of(ben).get(club.get_absolute_url(), query).context["season_rows"]
        return [(row.username, row.half_points / 2, row.events, row.titles) for row in rows]

    assert season() == season(season="soon") == [("ben", 1, 1, 1)]
    assert season(season=2030) == [("ada", 4, 2, 1), ("ben", 2, 2, 0)]


def test_the_list_of_clubs_shows_who_is_in_each_but_not_the_banned(club, ada, cat):
    make_club(ada, name="Alone")
    cat.is_active = False
    cat.save()
    memberships = client_of(ada).get("/clubs/").context["memberships"]
    assert [
        (own.size, [face.player.username for face in own.club.faces]) for own in memberships
    ] == [
        (2, ["ada", "ben"]),
        (1, ["ada"]),
    ]


def test_a_listed_event_has_a_card_for_each_round_and_turns_up_those_played(club, ada):
    play_round(ada, make_event(club, deals=3), 2)
    page = client_of(ada).get(club.get_absolute_url()).text
    assert re.findall(r'class="round-card(.*?)"', page) == [" face-up", "", ""]


def test_names_stay_text_on_every_page(ada, set_time):
    name = "<script>\"x'&{{7}}"
    event = make_event(club := make_club(ada, name=name), name=name)
    game = play_round(ada, event, seconds=60).game
    paths = ["/clubs/", "/events/", "/leaderboards/"]
    paths += [club.get_absolute_url(), game.get_absolute_url()]
    pages = [client_of(ada).get(path).text for path in paths]
    pages.append(Client().get(club.invitation.get_absolute_url()).text)
    set_time("2030-05-02 12:00")
    do_event_jobs()
    paths = ["/inbox/", "/players/ada/", f"/clubs/{club.pk}/members/", f"/games/{game.pk}/replay/"]
    paths += [event.get_absolute_url(), f"/events/{event.pk}/attempts/"]
    for page in pages + [client_of(ada).get(path).text for path in paths]:
        assert ("<script>" in page, "&lt;script&gt;&quot;x&#x27;&amp;{{7}}" in page) == (
            False,
            True,
        )


def test_the_only_organiser_is_told_how_to_leave(ada, ben):
    path = f"/clubs/{make_club(ada, ben).pk}/members/"
    assert "Leave the club" in client_of(ben).get(path).text
    page = client_of(ada).get(path).text
    assert ("Leave the club" in page, "first make another member" in page) == (False, True)


def test_what_an_organiser_cannot_take_back_is_asked_first(club, ada, ben):
    def page():
        return client_of(ada).get(f"/clubs/{club.pk}/members/").text

    assert "Step down" not in page()
    act(ada, club, "promote", player=ben.pk)
    at_once = re.sub(r'(?s)<details class="confirm".*?</details>', "", page())
    assert sorted(re.findall(r'name="action" value="(\w+)"', at_once)) == [
        "demote",  # of Ben
        "promote",
        "rename",
    ]
    ids = re.findall(r'id="(confirm-.*?)"', page())
    assert len(ids) == len(set(ids)) == 6


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("demote", []),
        ("leave", []),
        ("remove", ["An organiser removed you from “The Smiths”."]),
        ("close", ["“The Smiths” has closed."]),
    ],
)
def test_the_notice_to_a_new_organiser_goes_with_the_job(club, ada, ben, action, left):
    act(ada, club, "promote", player=ben.pk)
    act(ben if action == "leave" else ada, club, action, player=ben.pk)
    assert inbox_of(ben) == left


def test_only_an_organisers_follower_is_invited_by_name_and_only_once(ada, ben):
    cy, stranger = make_user("cy"), make_user("stranger")
    club = make_club(ada, cy)
    for player in (ada, cy):
        follow(ben, player)
    follow(cy, ada)
    page = client_of(ada).get(f"/clubs/{club.pk}/members/").text
    assert re.findall(r'<option value="\d+">(\w+)', page) == ["ben"]
    for sender, player in [(ada, stranger), (ada, cy), (cy, ben)]:
        act(sender, club, "invite", player=player.pk)
    assert not Notice.objects.filter(kind="invited")
    for _ in range(2):
        act(ada, club, "invite", player=ben.pk)
    assert [notice.text for notice in ben.notices.all()] == [
        "ada invited you to join “The Smiths”."
    ]


@pytest.mark.parametrize("end", ["join", "renew", "close"])
def test_an_invitation_by_name_goes_once_it_leads_nowhere(ada, ben, end):
    club = make_club(ada)
    follow(ben, ada)
    act(ada, club, "invite", player=ben.pk)
    assert ben.notices.get().url == club.invitation.get_absolute_url()
    join(ben, club) if end == "join" else act(ada, club, end)
    assert not ben.notices.all()
