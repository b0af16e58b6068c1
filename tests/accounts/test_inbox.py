"""The inbox, blocks, and finding a player."""

import datetime as dt

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts import inbox, relations
from accounts.models import WORDINGS, Notice, User
from games.dealing.practice import start_ghost
from games.play.loaded import Play
from tests.factories import (
    as_visitor,
    casual,
    client_of,
    do,
    do_hourly_tasks,
    make_user,
    post,
    win,
)
from tests.modes.duels.steps import inbox_of

pytestmark = pytest.mark.django_db


def follow(user, name, answer="yes"):
    client_of(user).post(f"/players/{name}/follow/", {"follow": answer})


def race_ghost(visitor, game):
    return Play.load(start_ghost(visitor, game.pk).game)


def test_a_follower_is_announced_once_and_read_by_the_page_alone(ada, ben):
    for answer in ("yes", "no", "yes"):
        follow(ben, "ada", answer)
    client = client_of(ada)
    for _ in range(2):
        found = client.get("/api/v1/me/inbox").json()
        (entry,) = found["entries"]
        assert (found["unread"], entry["kind"], entry["read"]) == (1, "follower", False)
    assert (entry["text"], entry["url"]) == ("ben started following you.", "/players/ben/")
    assert 'id="unread">1<' in client.get("/help/").text
    assert [">New<" in client.get("/inbox/").text for _ in range(2)] == [True, False]
    assert client.get("/api/v1/me/inbox").json()["unread"] == 0


@pytest.mark.parametrize(
    "fate", [lambda users: users.delete(), lambda users: users.update(is_active=False)]
)
def test_an_entry_that_would_lead_nowhere_is_gone(ada, ben, fate):
    follow(ben, "ada")
    fate(User.objects.filter(pk=ben.pk))
    assert client_of(ada).get("/api/v1/me/inbox").json() == {"unread": 0, "total": 0, "entries": []}


def test_a_beaten_recording_is_announced_once_for_each_racer(ada, ben):
    recording, guest = win(casual(ada), seconds=100).game, Client()
    win(race_ghost(as_visitor(ada), recording), seconds=10)
    win(race_ghost(as_visitor(ben), recording), seconds=101)
    win(do(race_ghost(as_visitor(ben), recording), "hint"), seconds=10)
    assert inbox_of(ada) == []
    first, _ = (win(race_ghost(as_visitor(ben), recording), seconds=90) for _ in range(2))
    game_id = post(guest, "games", {"ghost": recording.pk}).json()["id"]
    win(Play.load(type(recording).objects.get(pk=game_id)), seconds=5)
    assert inbox_of(ada) == [
        "A guest beat your recording: Deal 1.",
        "ben beat your recording: Deal 1.",
    ]
    assert Notice.objects.get(sender=ben).url == f"/games/{first.game.pk}/replay/"


def test_a_notice_stores_values_and_is_worded_when_it_is_read(ada, ben, monkeypatch):
    monkeypatch.setitem(WORDINGS, ("gift", ""), "{sender} sent you {count:,} of “{name}”.")
    values = {"count": 1200, "name": "{sender}"}
    inbox.tell(ada.pk, "gift", values, about="1", sender_id=ben.pk, path="/")
    assert inbox_of(ada) == ["ben sent you 1,200 of “{sender}”."]
    assert list(ada.notices.values_list("values", "old_wording")) == [(values, "")]
    ben.delete()
    assert inbox_of(ada) == ["A deleted player sent you 1,200 of “{sender}”."]
    monkeypatch.setitem(WORDINGS, ("gift", ""), "You have {count} from {sender}.")
    assert inbox_of(ada) == ["You have 1200 from a deleted player."]


def test_a_notice_outlasts_the_app_that_worded_it(ada):
    inbox.tell(ada.pk, "gift", {"count": 1}, about="1", path="/")
    assert inbox_of(ada) == ["This notice is from a part of the site that has been removed."]


def test_a_notice_of_an_earlier_release_keeps_its_words(ada, ben):
    wording = "{sender} beat your recording: “Quiet {{club}}”."
    ada.notices.create(kind="beaten", subject="1", sender=ben, old_wording=wording)
    assert inbox_of(ada) == ["ben beat your recording: “Quiet {club}”."]


def test_a_block_stops_notices_until_it_is_lifted(ada, ben):
    client, recording = client_of(ada), win(casual(ada), seconds=100).game
    follow(ben, "ada")
    assert [client.put("/api/v1/me/blocks/BEN").json() for _ in range(2)] == [{"blocked": True}] * 2
    win(race_ghost(as_visitor(ben), recording), seconds=90)
    assert inbox_of(ada) == ["ben started following you."]
    assert "Unblock" in client.get("/players/ben/").text
    assert "blocked" not in client_of(ben).get("/players/ada/").text
    client.delete("/api/v1/me/blocks/ben")
    win(race_ghost(as_visitor(ben), recording), seconds=90)
    assert len(inbox_of(ada)) == 2


def test_the_limits_on_blocks(ada, ben, monkeypatch):
    monkeypatch.setattr(relations, "MOST_BLOCKS", 1)
    client = client_of(ada)
    make_user("cy")
    reasons = [
        client.put(f"/api/v1/me/blocks/{name}").json().get("reason")
        for name in ("ada", "ben", "ben", "cy")
    ]
    assert reasons == ["blocking_oneself", None, None, "too_many_blocks"]


def test_old_entries_are_cleaned_up(ada, set_time, time_machine, monkeypatch):
    def left_after(days):
        time_machine.shift(dt.timedelta(days=days))
        do_hourly_tasks()
        return [notice.subject for notice in inbox.notices_of(ada.pk)]

    monkeypatch.setattr(inbox, "MOST_KEPT", 2)
    set_time("2030-05-01 12:00")
    for name in ("oldest", "read", "unread"):
        inbox.tell(ada.pk, "test", about=name, path="/")
    inbox.mark_read(ada.pk, subject="read")
    assert [left_after(days) for days in (29, 2, 60)] == [["unread", "read"], ["unread"], []]


def test_a_search_puts_beginnings_first_and_takes_its_text_as_text(client):
    def found(text, **more):
        reply = client.get("/api/v1/players", {"q": text, **more}).json()
        return (
            [entry["username"] for entry in reply["entries"]]
            if "entries" in reply
            else reply["reason"]
        )

    for name in ("Brian", "anna", "Andy", "a_b", "axb"):
        make_user(name)
    make_user("annie", is_active=False)
    assert found(" AN ") == ["Andy", "anna", "Brian"]
    assert [found(query) for query in ("a_", "%", "", "\x00", "é")] == [["a_b"], [], [], [], []]
    assert (found("a" * 31), found("a", page=10**30)) == ("search_too_long", [])
    assert "&lt;b&gt;" in client.get("/players/", {"q": "<b>"}).text


def test_a_notice_that_could_not_be_shown_or_told_apart_is_an_error(ada):
    with pytest.raises(ValueError, match="a path or a sender"):
        inbox.tell(ada.pk, "follower", about="1")
    with pytest.raises(ImproperlyConfigured, match="'challenge'"):
        inbox.declare({"challenge": "Another mode's challenge."})
