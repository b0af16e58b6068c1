"""The front door, on a phone."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from modes.duels.challenges import challenge
from tests.accounts.visits import PASSWORD
from tests.browser.table_driver import BoardView, Table
from tests.factories import as_visitor, casual, do, make_daily, make_user
from tests.modes.clubs.steps import make_club, make_event


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 360, "height": 640})


def on_the_first_screen(page, thing):
    """All of it, and clear of the bottom bar."""
    box, bar = thing.bounding_box(), page.locator("nav.sections").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= bar["y"]


def test_a_newcomers_first_move_is_made_on_the_home_page_and_kept(new_page):
    phone = new_page(viewport={"width": 360, "height": 640}, has_touch=True)
    phone.goto("/")
    phone.get_by_label("Large print").tap()
    dealt = (board := BoardView(phone)).position()
    for way in ("Today's deal", "Learn to play"):
        assert on_the_first_screen(phone, phone.locator(".way", has_text=way))
    phone.touchscreen.tap(*board.point_on(dealt.columns[0][-1]))
    expect(phone.locator(".card.selected")).to_have_count(1)
    assert not Game.objects.exists()

    phone.touchscreen.tap(*board.point_on("a"))

    table = Table(phone)
    expect(table.board).to_have_attribute("data-face", "large")
    moved = table.stored_position()
    assert moved == table.position() != dealt
    assert Game.objects.get().layout.position == dealt
    assert table.stored_state()["seq"] == 1
    phone.go_back()
    phone.get_by_role("link", name="Continue").click()
    assert Table(phone).stored_position() == moved


def test_all_that_waits_for_a_regular_is_on_the_first_screen(phone, sign_in):
    ada, rival = sign_in(phone, "ada"), make_user("a-rival-with-the-longest-name")
    make_daily()
    for deal in (1, 2, 3):
        do(casual(ada, deal), "1a")
    challenge(as_visitor(rival), "ada")
    make_event(make_club(ada), name="Winter cup")
    phone.goto("/")
    assert on_the_first_screen(phone, phone.get_by_role("link", name="Continue Deal 3"))
    expect(phone.locator("still-board .card")).to_have_count(52)
    for words in ("Today's deal", "challenges you", "Winter cup"):
        button = phone.locator("#continue .tile", has_text=words).locator(".button").last
        assert on_the_first_screen(phone, button), words


def test_a_live_board_is_followed_only_once_it_is_in_view(phone):
    do(casual(make_user("ben")), "1a")
    sockets = []
    phone.set_viewport_size({"width": 360, "height": 400})
    phone.on("websocket", lambda socket: sockets.append(socket.url))
    phone.goto("/", wait_until="networkidle")
    assert not [url for url in sockets if "watch" in url]
    phone.locator("live-board").scroll_into_view_if_needed()
    expect(phone.locator("live-board .card")).to_have_count(52)
    assert [url for url in sockets if "watch" in url]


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
