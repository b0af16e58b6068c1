"""Reserved names, the staff's list of words, and having to choose a new name."""

import re
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import FormerName, RefusedWord, User
from accounts.refusals import NameReserved, WordRefused
from accounts.signing_in import names
from accounts.signing_in.new_names import take_name_from
from modes.clubs import running
from modes.clubs.events import organising
from modes.clubs.events.scheduling import plan_of
from modes.clubs.models import Event
from tests.factories import admin_action, as_visitor, casual, client_of, make_room, post
from tests.modes.clubs.steps import DAY, make_club, make_event
from tests.modes.tables.steps import make_table
from tests.profiles.test_download import download

pytestmark = pytest.mark.django_db

PASSWORD = "four free cells"
AS_A_BROWSER = {"Accept": "text/html,*/*"}


def refused(check, text):
    """Returns those of some names, with commas between them, that a check refuses."""
    found = []
    for name in text.split(", "):
        try:
            check(name)
        except (NameReserved, WordRefused):
            found.append(name)
    return ", ".join(found)


def sign_up(name):
    return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@pytest.fixture
def darn():
    return RefusedWord.objects.create(word="darn")


def test_a_reserved_name_is_seen_through_its_dressing(settings):
    settings.FREECELL_NAME = "The Card Den"
    dressed = (
        "admin, Admin_1, ADM1N, a-d-m-i-n, xXadminXx, TheAdmins, Bob_Moderator, StaffBob, Gu3st_7, "
        "guest, FreeCell-Team, freecellsupport, TheCardDen2, Fox_bot, FalconBot, deleted-player, "
        "Site_Owner"
    )
    assert refused(names.require_unreserved, dressed) == dressed
    innocent = "Badminton, Stafford, Joe_Root, Modesty, Abbot, Fox, my_bot, FreeCellFan, Tess, 1984"
    assert refused(names.require_unreserved, innocent) == ""


def test_nobody_passes_for_a_player_whose_name_was_removed():
    assert [sign_up(name).status_code for name in ("Player-123456", "Player1")] == [200, 302]


def test_a_listed_word_is_found_as_a_word_and_not_inside_one():
    RefusedWord.objects.bulk_create(RefusedWord(word=word) for word in ("ass", "hell", "дурак"))
    rude = "ass, BigAss, big_ASS_7, a.s.s, A55, @ss, a$$, H3ll, he11, hellll, Héll's Bells, Дурак!"
    assert refused(names.require_no_listed_word, rude) == rude
    innocent = "Cassie, Bass Hill, Shelley, Hello, Michelle, Bob455, Anna55, as, heel"
    assert refused(names.require_no_listed_word, innocent) == ""
    RefusedWord.objects.filter(word="hell").update(is_refused_inside=True)
    assert refused(names.require_no_listed_word, "xh3llx, Cassie") == "xh3llx"


def test_staff_list_a_word_once_however_they_type_it(root, monkeypatch):
    def add(word):
        return client_of(root).post("/admin/accounts/refusedword/add/", {"word": word}).text

    add("Darn It")
    assert ("listed already" in add("darn-it"), "2 to 40 letters" in add("-x-")) == (True, True)
    monkeypatch.setattr(RefusedWord, "MOST", 1)
    assert "at most" in add("heck")
    assert RefusedWord.objects.get().word == "darnit"


def test_sign_up_is_held_to_the_rules_and_the_host_is_not(darn):
    assert "taken for the site" in sign_up("Admin_1").text
    assert "does not allow" in sign_up("D4rn_it").text
    assert "at most 30" in sign_up("aB" * 50_000).text
    call_command("createsuperuser", username="admin", email="", interactive=False, verbosity=0)
    assert User.objects.get().username == "admin"


def test_a_guest_is_held_to_them_in_a_room_and_at_a_table(ada, client, darn):
    for path in (f"races/{make_room(ada).pk}/name", f"tables/{make_table(ada).pk}/name"):
        found = [
            post(client, path, {"name": name}).json().get("reason")
            for name in ("Staff", "Darn it", "Sam")
        ]
        assert found == ["name_reserved", "word_refused", None]


def test_clubs_and_events_are_held_to_the_list_only_for_a_new_name(ada):
    club = make_club(ada, name="Darn")
    event = make_event(club, opens_in=DAY, deals=1, name="Darn Cup")
    RefusedWord.objects.create(word="darn")
    client = client_of(ada)
    window = {"starts_at": event.starts_at.isoformat(), "ends_at": event.ends_at.isoformat()}
    for path, more in [("clubs", {}), ("events", {"club": club.pk, "deals": 1, **window})]:
        assert post(client, path, {"name": "Darn it", **more}).json()["reason"] == "word_refused"
    assert "does not allow" in client.post("/clubs/", {"name": "Darn it"}).text
    with pytest.raises(WordRefused):
        running.rename(as_visitor(ada), club.pk, "Darn it")
    with pytest.raises(WordRefused):
        organising.change(event, replace(plan_of(event), name="Darn it"))

    running.rename(as_visitor(ada), club.pk, "Darn")
    path = f"/events/{event.pk}/edit/"
    form = client.get(path).context["form"]
    fields = {field.name: field.value() or "" for field in form} | {"minutes": 9}
    assert "does not allow" in client.post(path, fields | {"name": "Darn it"}).text
    client.post(path, fields)
    assert Event.objects.get(pk=event.pk, name="Darn Cup").minutes == 9


@pytest.fixture
def rude(root):
    """A player whom staff have told to choose a new name."""
    user = User.objects.create_user("Rude", password=PASSWORD)
    admin_action(root, "accounts/user", "take_name", user, reason="It is rude")
    user.refresh_from_db()
    return user


def test_the_old_name_is_gone_at_once_but_still_signs_its_player_in(rude, client, root):
    assert re.fullmatch(r"player-\d{6}", rude.username)
    assert client.get("/players/Rude/").status_code == 404
    assert rude.username in client_of(root).get("/admin/accounts/user/?q=rude").text
    assert "That name is taken." in sign_up("rude").text
    client.post("/accounts/login/", {"login": "RUDE", "password": PASSWORD})
    assert client.get("/api/v1/me").json()["username"] == rude.username
    assert "already" in admin_action(root, "accounts/user", "take_name", rude, reason="Again").text


def test_they_are_asked_on_their_next_page_and_then_led_back_to_it(rude, ada, darn):
    client = client_of(rude)
    path = client.get("/daily/?by=moves", headers=AS_A_BROWSER).url
    for name, error in [
        ("rud3_2", "too like"),
        ("ADA", "taken"),
        ("Mod", "staff"),
        ("Darn", "allow"),
    ]:
        assert error in str(client.post(path, {"username": name}).context["form"].errors), name
    assert client.post(path, {"username": "Polite"}).url == "/daily/?by=moves"
    assert client.get("/help/", headers=AS_A_BROWSER).status_code == 200
    client.post(path, {"username": "Another"})
    assert User.objects.get(pk=rude.pk).username == "Polite"


def test_meanwhile_they_can_finish_a_game_download_sign_out_and_delete(rude):
    client = client_of(rude)
    for path in (casual(rude).game.get_absolute_url(), "/accounts/", "/accounts/logout/"):
        assert client.get(path, headers=AS_A_BROWSER).status_code == 200
    assert download(rude)["account.json"][0]["former_names"] == ["rude"]
    client.post("/accounts/delete/", {"password": PASSWORD}, headers=AS_A_BROWSER)
    assert not FormerName.objects.exists()


def test_a_name_from_staff_ends_the_asking_and_may_be_anothers_former_one(rude, root, ada):
    take_name_from(ada)
    client_of(root).post(
        f"/admin/accounts/user/{rude.pk}/change/", {"username": "ada", "is_active": "on"}
    )
    client = Client(headers=AS_A_BROWSER)
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert client.get("/inbox/").status_code == 200
