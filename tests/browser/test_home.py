"""The front door, on a phone."""

import pytest
from playwright.sync_api import expect

from accounts.relations import follow
from modes.duels.challenges import challenge
from tests.accounts.visits import PASSWORD
from tests.browser.table_driver import Table
from tests.factories import as_visitor, casual, do, make_daily, make_user, win
from tests.modes.clubs.steps import make_club, make_event


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 640})


def on_the_first_screen(page, thing):
    """All of it, and clear of the bottom bar."""
    box, bar = thing.bounding_box(), page.locator("nav.sections").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= bar["y"]


@pytest.mark.parametrize("button", ["Play now", "Learn to play"])
def test_a_newcomer_is_at_a_table_in_one_press(phone, button):
    phone.goto("/")
    pressed = phone.get_by_role("button", name=button)
    assert on_the_first_screen(phone, pressed)
    expect(phone.locator(".shop-window")).to_be_in_viewport()
    pressed.click()
    Table(phone)
    assert "/games/" in phone.url


def test_all_that_waits_for_a_regular_is_on_the_first_screen(phone, sign_in):
    ada, rival = sign_in(phone, "ada"), make_user("a-rival-with-the-longest-name")
    make_daily()
    for deal in (1, 2, 3):
        do(casual(ada, deal), "1a")
    challenge(as_visitor(rival), "ada")
    make_event(make_club(ada), name="Winter cup")
    phone.goto("/")
    for words in ("Deal 3", "Today's deal", "challenges you", "Winter cup"):
        button = phone.locator("#continue .tile", has_text=words).locator(".button")
        assert on_the_first_screen(phone, button), words


def test_a_live_board_is_followed_only_once_it_is_in_view(phone):
    do(casual(make_user("ben")), "1a")
    sockets = []
    phone.on("websocket", lambda socket: sockets.append(socket.url))
    phone.goto("/", wait_until="networkidle")
    assert not [url for url in sockets if "watch" in url]
    phone.locator("live-board").scroll_into_view_if_needed()
    expect(phone.locator("live-board .card")).to_have_count(52)
    assert [url for url in sockets if "watch" in url]


def test_followed_players_are_fetched_only_for_a_reader_who_scrolls(phone, sign_in, ben):
    follow(sign_in(phone, "ada"), ben)
    win(casual(ben))
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto("/", wait_until="networkidle")
    assert not [url for url in asked if "followed" in url]
    phone.locator("#top-five").scroll_into_view_if_needed()
    expect(phone.locator(".panel", has_text="Players you follow")).to_contain_text("ben")


def test_a_message_is_on_the_first_screen_however_much_waits(phone, ada):
    ada.set_password(PASSWORD)
    ada.save()
    for deal in (1, 2, 3):
        do(casual(ada, deal), "1a")
    phone.goto("/accounts/login/")
    phone.locator("[name=login]").fill("ada")
    phone.locator("[name=password]").fill(PASSWORD)
    with phone.expect_navigation():
        phone.get_by_role("button", name="Sign in").click()
    assert on_the_first_screen(phone, phone.locator(".notice", has_text="ada"))
