"""Which language each request gets. The pseudo-language stands in for translated words."""

import asyncio
from contextlib import nullcontext
from pathlib import Path

import allauth
import django
import pytest
import requests
from babel.messages.pofile import read_po
from django.db import OperationalError, connection
from django.test import Client
from django.utils import translation

from about.models import Page
from accounts.models import User
from core import caching
from core.languages import PSEUDO
from core.refusals import Overloaded
from freecell_site import stock_messages
from freecell_site.languages import language_of, refusal_outside_django
from freecell_site.serving.queue import RequestQueue
from tests.accounts.visits import sign_in, sign_up
from tests.factories import bearer, client_of, make_user, token_of

pytestmark = pytest.mark.django_db

PICKER = "/language/"


def asking(accepted):
    return {"Accept-Language": accepted} if accepted else {}


def language_at(client, path="/about/", accepted=None, **headers):
    response = client.get(path, headers=asking(accepted) | headers)
    language = response["Content-Language"]
    assert path.startswith("/api/") or f'<html lang="{language}"' in response.text
    return language


def reader_of(language):
    return make_user("ada", chosen_preferences={"language": language})


def in_pseudo(message):
    with translation.override(PSEUDO):
        translated = translation.gettext(message)
    assert translated != message
    return translated


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("de-AT", "de"),
        ("en;q=0.5, JA;q=0.9", "ja"),
        ("nl, es-419;q=0.8, en;q=0.7", "es"),
        ("de;q=0, en;q=0.1", "en"),
        ("nl", "fr"),
        ("*", "fr"),
        (";;=", "fr"),
        (None, "fr"),
    ],
)
def test_a_browser_gets_the_best_that_it_asks_for_or_the_sites(
    client, settings, accepted, language
):
    settings.FREECELL_LANGUAGE = "fr"
    assert language_at(client, accepted=accepted) == language


@pytest.mark.parametrize(("cookie", "language"), [("es", "es"), ("nl", "de"), ("../x", "de")])
def test_a_cookie_comes_before_that(client, cookie, language):
    client.cookies["language"] = cookie
    assert language_at(client, accepted="de") == language


def test_a_preference_comes_first_and_corrects_the_cookie():
    client = client_of(reader_of("ja"))
    client.cookies["language"] = "es"
    assert language_at(client, accepted="de") == "ja"
    assert client.cookies["language"].value == "ja"
    assert language_at(client, "/api/v1/me", "de") == "ja"
    assert language_at(client, accepted="de", Authorization="Basic YTpi") == "ja"  # a proxy's


@pytest.mark.parametrize("accepted", [None, "*"])
def test_a_program_that_asks_for_no_language_gets_english(settings, accepted):
    settings.FREECELL_LANGUAGE = "fr"
    ada = reader_of("ja")
    by_session, by_token = client_of(ada), Client(headers=bearer(token_of(ada)))
    by_session.get("/about/")  # which leaves the cookie in its jar
    for client in (Client(), by_session, by_token):
        assert language_at(client, "/api/v1/me", accepted) == "en"
    assert language_at(by_token, "/api/v1/me", "de") == "de"


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ([], "en"),
        ([(b"cookie", b"a=b; language=ja")], "ja"),
        ([(b"accept-language", b"de-CH")], "de"),
        ([(b"accept-language", b"\xff")], "en"),
    ],
)
def test_a_socket_has_its_browsers_language(settings, headers, language):
    settings.FREECELL_LANGUAGE = "fr"
    assert language_of({"path": "/ws/v1/inbox/", "headers": headers}) == language


def test_a_guest_picks_and_is_led_back_and_a_new_account_keeps_it(client):
    came_from = "http://testserver/help/"
    picked = client.post(PICKER, {"language": "de"}, headers={"Referer": came_from})
    assert (picked.url, language_at(client, accepted="fr")) == (came_from, "de")
    sign_up(client)
    assert User.objects.get().preferences.language == "de"


def test_a_players_pick_holds_on_their_other_devices():
    ada = reader_of("ja")
    client = client_of(ada)
    client.post(PICKER, {"language": "es"}, headers={"Sec-Fetch-Site": "same-origin"})
    assert client.cookies["language"].value == "es"
    assert language_at(client_of(ada), accepted="de") == "es"


@pytest.mark.parametrize(
    ("language", "headers"),
    [
        ("de", {"Sec-Fetch-Site": "cross-site"}),
        ("de", {"Sec-Fetch-Site": "same-site"}),
        ("de", {"Origin": "http://elsewhere.example"}),
        ("nl", {}),
        (PSEUDO, {}),
        ("", {}),
    ],
)
def test_another_sites_form_or_a_bad_value_picks_nothing(ada, language, headers):
    client = client_of(ada)
    assert client.post(PICKER, {"language": language}, headers=headers).url == "/"
    ada.refresh_from_db()
    assert (ada.preferences.language, "language" in client.cookies) == (None, False)


def test_the_picker_leads_to_no_other_site(client):
    away = "https://elsewhere.example/"
    headers = {"Referer": away, "Origin": "http://testserver"}
    assert client.post(PICKER, {"language": "de", "next": away}, headers=headers).url == "/"
    assert language_at(client) == "de"


def test_what_a_player_reads_is_noted_but_is_no_preference(client):
    client.post(
        "/accounts/signup/",
        {"username": "ada", "password1": "four free cells"},
        headers=asking("es"),
    )
    assert User.objects.get().language == "es"
    assert language_at(client, accepted="de") == "de"
    for path, accepted in [("/about/", None), ("/about/?language=fr", "fr"), ("/about/", PSEUDO)]:
        client.get(path, headers=asking(accepted))
    ada = User.objects.get()
    assert (ada.language, ada.preferences.language) == ("de", None)


def test_a_page_is_still_served_if_that_cannot_be_noted(ada):
    def read_only(execute, sql, *others):
        if sql.startswith("UPDATE"):
            raise OperationalError
        return execute(sql, *others)

    client = client_of(ada)
    with connection.execute_wrapper(read_only), pytest.MonkeyPatch.context() as patch:
        # Outside a test there is no transaction for the error to spoil.
        patch.setattr(
            "django.db.transaction.mark_for_rollback_on_error", lambda using: nullcontext()
        )
        assert client.get("/about/", headers=asking("de")).status_code == 200


def test_signing_in_is_confirmed_in_the_players_language(client):
    sign_up(Client())
    User.objects.update(chosen_preferences={"language": PSEUDO})
    said = sign_in(client).wsgi_request._messages
    assert list(map(str, said)) == [
        in_pseudo("Successfully signed in as %(name)s.") % {"name": "Marian"}
    ]


@pytest.mark.parametrize("path", ["/about/", "/api/v1/me", "/no-such-page/"])
def test_a_cache_is_told_what_the_answer_depends_on(client, path):
    assert {"Accept-Language", "Cookie"} <= set(client.get(path)["Vary"].split(", "))


def test_the_manifest_names_its_language(client):
    manifest = client.get(f"/manifest.webmanifest?language={PSEUDO}").json()
    assert manifest["lang"] == PSEUDO
    assert manifest["description"] == in_pseudo("One deal a day, for everyone.")


def test_the_admin_stays_english(root):
    User.objects.update(chosen_preferences={"language": "de"})
    assert language_at(client_of(root), "/admin/?language=fr", "de") == "en"


def test_no_cache_of_pages_or_fragments_mixes_languages(ada, monkeypatch):
    monkeypatch.setattr(caching, "LAG_SECONDS", 60)
    for client in (Client(), client_of(ada)):
        for language in ("en", PSEUDO, "en", PSEUDO):
            page = client.get("/about/", headers=asking(language)).text
            for words in ("How to play", "What you can do here"):
                assert (words in page, in_pseudo(words) in page) == (
                    language == "en",
                    language == PSEUDO,
                )
            assert (f"messages/{PSEUDO}.js" in page) == (language == PSEUDO)


def test_the_queue_refuses_each_in_their_language(monkeypatch):
    monkeypatch.setattr("freecell_site.serving.queue.MOST_IN_ALL", 0)
    queue = RequestQueue(None, refusal_outside_django, start_seconds=1, answer_seconds=1)
    sent = []

    async def send(message):
        sent.append(message)

    for language in ("en", PSEUDO, "en"):
        headers = [(b"accept-language", language.encode())]
        asyncio.run(queue({"path": "/", "headers": headers}, None, send))
        assert (b"Content-Language", language.encode()) in sent[-2]["headers"]
        page = sent[-1]["body"].decode()
        assert f'<html lang="{language}"' in page
        assert (in_pseudo(Overloaded.wording) in page) == (language == PSEUDO)


def test_so_does_the_server_itself(server):
    for language in ("de", "en"):
        headers = {"Accept-Language": language, "Accept": "text/html"}
        large = requests.post(server.url, b"x" * 3_000_000, headers=headers, timeout=30)
        long = requests.get(server.url, headers=headers | {"A": "b", "B": "x" * 20_000}, timeout=30)
        assert (large.status_code, long.status_code) == (413, 431)
        assert f'<html lang="{language}"' in large.text
        assert f'<html lang="{language}"' in long.text


@pytest.mark.parametrize(
    ("path", "body"),
    [("games", {"deal": "x"}), ("games", {"deal": 0}), ("reports", {"reason": "name"}), ("no", {})],
)
def test_only_an_errors_message_follows_the_language(ada, path, body):
    client = client_of(ada)
    english, other = (
        client.post(f"/api/v1/{path}", body, "application/json", headers=asking(language)).json()
        for language in ("en", PSEUDO)
    )
    assert english | {"message": ""} == other | {"message": ""}


def test_a_rate_limit_names_its_allowance_in_english_for_programs(ada, fresh_allowances):
    client = client_of(ada)
    for _ in range(31):
        answer = client.post(
            "/api/v1/me/tokens", {"name": "a"}, "application/json", headers=asking(PSEUDO)
        ).json()
    assert (answer["code"], answer["fields"]) == ("rate_limited", {"what": "new tokens"})
    assert in_pseudo("new tokens") in answer["message"]


def test_what_staff_wrote_is_shown_as_written_and_is_not_outdated_by_a_language(client):
    page = Page.objects.create(
        slug="terms", own_text="Play fairly", stock_text_then=Page("terms").stock_text
    )
    assert "<p>Play fairly</p>" in client.get("/terms/", headers=asking(PSEUDO)).text
    with translation.override(PSEUDO):
        assert not page.may_be_outdated


def test_each_stock_message_is_still_djangos_or_allauths():
    parts = ("conf", "contrib/auth", "contrib/humanize")
    folders = [Path(django.__file__).parent / part for part in parts]
    theirs = set()
    for folder in [*folders, Path(allauth.__file__).parent]:
        with (folder / "locale/de/LC_MESSAGES/django.po").open("rb") as file:
            theirs |= {message.id for message in read_po(file)}
    assert set(stock_messages.MESSAGES) - theirs == set()
