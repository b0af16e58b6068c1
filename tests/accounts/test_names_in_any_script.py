"""Names beyond ASCII: which are taken, which count as one, and that they work everywhere."""

# ruff: noqa: RUF001

import json
import sqlite3
import subprocess
import sys
import unicodedata
from contextlib import closing
from urllib.parse import quote

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.models import Notice, RefusedWord, User
from accounts.players import find_player, search_players
from accounts.signing_in.new_names import take_name_from
from accounts.templatetags import players
from tests.factories import client_of, make_room, make_user, post
from tests.modes.tables.steps import make_table
from tests.servers import ROOT, freecell

pytestmark = pytest.mark.django_db

PASSWORD = "four free cells"


def refusal_of(name):
    """Signs up, and returns what the form says against the name."""
    reply = Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return "" if reply.status_code == 302 else reply.context["form"].errors["username"][0]


def signed_in_by(login):
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    return client.get("/api/v1/me").json()["username"]


def test_names_in_one_script_are_taken_and_stay_apart():
    names = [
        *("Jürgen", "Jurgen", "Strauß", "Işık", "Nguyễn", "Людмила_7", "Ελένη", "김민준"),
        *("田中", "佐々木", "さくら-2", "ルーシー", "山田はなコ", "प्रिया", "น้องแก้ว", "שרה", "نور2"),
        "タナカ・ハナコ",
        *("Ian", "Lan", "Arnie", "Amie", "mail", "mali", "1984"),
    ]
    assert {name: why for name in names if (why := refusal_of(name))} == {}
    assert [find_player(name).username for name in names] == names


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["田", "_ада", "ada🃏", "a b", "ada\u3164", "ada\ufe0f", "\u0301ada", "ß" * 31], "30"),
        (["ad\u200ba", "\u202eada", "ada\xad"], "invisible"),
        (["аdа", "田中abc", "adaー", "Ελλάдα", "ada٣"], "one alphabet"),
        (["a_\u0301", "x" + "\u0301" * 5], "accent"),
        (["2نور", "שרה_"], "right to left"),
        (["ᴀᴅᴍɪɴ", "МОԁ", "OfficiaI", "Админ", "管理者たろう", "ゲスト3"], "its staff"),
        (["ԁемо-1", "Ｄemo-x"], "demonstration"),
        (["сосо", "СОСО_7", "Дурак"], "does not allow"),
    ],
)
def test_a_refusal_says_why(names, why):
    RefusedWord.objects.bulk_create(RefusedWord(word=word) for word in ("coco", "дурак"))
    assert {name: said for name in names if why not in (said := refusal_of(name))} == {}


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("Jürgen", "JU\u0308RGEN", "taken"),
        ("Strauß", "STRAUSS", "taken"),
        ("Işık", "ışık", "taken"),
        ("İpek", "ipek", "taken"),
        ("Ілля", "ілля", "taken"),
        ("カード", "ｶｰﾄﾞ", "taken"),
        ("ada", "аԁа", "looks too like"),
        ("Вова", "Boba", "looks too like"),
        ("BOB", "ВОВ", "looks too like"),
        ("paul", "pauI", "looks too like"),
        ("カエデ", "力エデ", "looks too like"),
    ],
)
def test_a_name_like_another_is_refused_even_in_a_race(first, second, why):
    make_user(first)
    assert why in refusal_of(second)
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.bulk_create([User(username=second)])


def test_a_name_is_stored_composed_and_signs_in_however_it_is_typed():
    assert not refusal_of(unicodedata.normalize("NFD", "Jürgen"))
    for login in ("Jürgen", "JÜRGEN", "ju\u0308rgen", "Ｊüｒｇｅｎ"):
        assert signed_in_by(login) == "Jürgen"
    assert signed_in_by("Jurgen") is None
    take_name_from(user := User.objects.get())
    assert (signed_in_by("JÜRGEN"), "taken" in refusal_of("jÜrgen")) == (user.username, True)
    client_of(user).post("/accounts/name/", {"username": "Юрген"})
    assert find_player("ЮРГЕН") == user


@pytest.mark.parametrize("name", ["Jürgen", "प्रिया", "𠮷" * 30])
def test_a_name_works_in_addresses_pictures_searches_and_files(name, ada, client, root):
    user = User.objects.create_user(name, picture="owl")
    path = f"/players/{quote(name.upper())}"
    page = client.get(path, follow=True).text
    assert (name in page, "pictures/owl" in page, "<!--picture" in page) == (True, True, False)
    assert client.get(f"/api/v1{path}").json()["username"] == name
    assert client_of(ada).post(f"{path}/follow/").url == user.get_absolute_url()
    assert list(search_players(name[1:].upper())) == [user]
    found = client_of(root).get("/admin/accounts/user/", {"q": name.upper()}).context["cl"]
    assert list(found.result_list) == [user]
    assert len(user.get_absolute_url()) <= Notice._meta.get_field("path").max_length
    file = client_of(user).post("/accounts/data/")["Content-Disposition"]
    assert file == f"attachment; filename*=utf-8''freecell-{quote(name)}.zip"


def test_staff_cannot_give_a_name_like_another(ada, root):
    fields = {"username": "аԁа", "password1": PASSWORD, "password2": PASSWORD}
    assert "looks too like" in client_of(root).post("/admin/accounts/user/add/", fields).text


def test_guests_have_the_same_scripts(ada):
    for path in (f"races/{make_room(ada).pk}/name", f"tables/{make_table(ada).pk}/name"):
        found = [
            post(Client(), path, {"name": name}).json().get("reason")
            for name in ("田中 はな", "Coco", "аԁа", "ＡＤＡ", "Ann 田中", "A\u3164", "Сосо")
        ]
        assert found[:4] == [None, None, "like_an_account", "name_of_an_account"]
        assert found[4:6] == ["mixed_alphabets", "bad_guest_name"]
        assert found[6] in ("name_in_use", "name_at_the_table")


def test_initials_and_right_to_left_names_are_shown_well():
    for name, initial in [("élan", "É"), ("ßa", "S"), ("田中", "田")]:
        assert f'data-initial="{initial}"' in players.chip(name)
    assert players.names(["שרה", "نور2", "<b>"]) == "<bdi>שרה</bdi>, <bdi>نور2</bdi> and &lt;b&gt;"


def test_accounts_in_an_older_dump_all_sign_in_though_they_are_alike(tmp_path):
    names, password = ["paul", "pauI", "pau1", "Émile", "émile"], make_password(PASSWORD)
    rows = [
        {"model": "accounts.user", "pk": pk, "fields": {"username": name, "password": password}}
        for pk, name in enumerate(names, 1)
    ]
    (dump := tmp_path / "site.json").write_text(json.dumps(rows))
    call_command("loaddata", dump, verbosity=0)
    assert list(map(signed_in_by, names)) == names
    twin = find_player("PAUI")
    twin.full_clean()
    twin.save()
    take_name_from(twin)
    assert User.objects.get(pk=2).twin == 0


@pytest.mark.slow
def test_older_accounts_that_are_alike_are_migrated_untouched(tmp_path):
    own = {"FREECELL_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    freecell("migrate", "accounts", "0017", **own)
    insert = """
        INSERT INTO accounts_user (username, password, is_superuser, email, is_staff, is_active,
            date_joined, chosen_preferences, shows_casual_games, may_be_watched)
        VALUES (?, '', 0, '', 0, 1, '2027-01-01', '{}', 1, 1)
    """
    with closing(sqlite3.connect(tmp_path / "freecell.sqlite3")) as database:
        database.executemany(insert, [("Paul",), ("PauI",), ("Ada",)])
        database.commit()
        assert freecell("migrate", "accounts", **own).returncode == 0
        rows = database.execute("SELECT username, folded_name, twin FROM accounts_user ORDER BY id")
        assert rows.fetchall() == [("Paul", "paul", 0), ("PauI", "paui", 2), ("Ada", "ada", 0)]


def test_an_ascii_name_loads_none_of_unicodes_tables():
    code = (
        "import sys, django; django.setup(); from accounts.signing_in import names, scripts; "
        "names.validate_username('Ada_1'); scripts.look('Ada_1'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"confusable_homoglyphs", "precis_i18n"} & {*loaded}
