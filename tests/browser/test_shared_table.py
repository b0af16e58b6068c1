"""Several people at one table."""

import json

import pytest
from playwright.sync_api import expect

from games.dealing import stock
from games.engine.deals import numbered_deal
from games.engine.moves import parse_move
from games.engine.rules import play_line
from games.engine.variants import STANDARD
from games.models.layout import StockedDeal
from modes.tables.models import Seat
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import Line, everything_stored, press, set_tab_hidden, type_moves
from tests.browser.table_driver import Table
from tests.modes.tables.steps import make_table
from tests.reference import solution
from tests.servers import wait_until

NO_AUTOPLAY = {"autoplay": False}
# Keeps the page's next command on the wire until `arrive()`, as a slow line would.
DELAY_NEXT_COMMAND = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (!this.url.includes("/games/")) return send.call(this, text);
    WebSocket.prototype.send = send;
    window.arrive = () => send.call(this, text);
  };
}"""


def frames_of(page):
    """Returns a list that gathers the messages of the page's sockets, in both directions."""
    frames = []

    def listen(socket):
        for event in ("framesent", "framereceived"):
            socket.on(event, lambda text: frames.append(json.loads(text)))

    page.on("websocket", listen)
    return frames


def after(*moves):
    return play_line(numbered_deal(1), tuple(map(parse_move, moves)))


@pytest.mark.slow
def test_a_host_on_a_desktop_and_a_guest_on_a_phone_win_a_deal_together(new_page, sign_in):
    desktop = new_page(reduced_motion="reduce")
    phone = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    hosts_frames, guests_frames = frames_of(desktop), frames_of(phone)
    sign_in(desktop, "ada", chosen_preferences=NO_AUTOPLAY)
    shelf = stock.Shelf(stock.Kind.NUMBERED, STANDARD, None)
    desktop.goto("/")
    desktop.get_by_role("navigation", name="Ways to play").get_by_text("Play a friend").click()
    shelf.deals.delete()
    StockedDeal.objects.create(shelf=str(shelf), number=1)
    desktop.get_by_role("button", name="Together").click()
    desktop.get_by_label("One move each").check()
    expect(desktop.get_by_alt_text("A QR code of this table's link")).to_be_visible()
    phone.goto(desktop.locator("#table-link").inner_text())
    phone.get_by_label("Your name").fill("Tom")
    press(phone, "Sit down")
    host, guest = Table(desktop), Table(phone)
    guest.turn_autoplay_off()
    first, second, third, *rest = line = solution(1)

    # Out of turn, a move is a suggestion.
    expect(desktop.locator("#cue")).to_contain_text("Your turn")
    guest.tap(first)
    expect(desktop.locator("#cue")).to_contain_text("Guest Tom suggests this.")
    expect(desktop.locator(".arrow[data-colour='2']")).to_have_count(1)
    assert guest.position() == after()
    press(desktop, "Play it")
    expect(phone.locator("#cue")).to_contain_text("Your turn")
    expect(phone.locator(".arrow")).to_have_count(0)
    guest.tap(second)
    expect(desktop.get_by_role("log")).to_contain_text("Guest Tom: ")
    assert host.position() == after(first, second)

    # Both move at once.
    press(desktop, "People")
    desktop.get_by_label("Anyone moves").check()
    press(desktop, "Close")
    expect(phone.locator("#cue")).to_contain_text("Anyone can move.")
    phone.evaluate(DELAY_NEXT_COMMAND)
    guest.tap("8d")
    host.drag(third)
    expect(phone.locator("#table-word")).to_have_text("ada was first, so your move went back.")
    phone.evaluate("arrive()")
    assert guest.position() == host.position() == after(first, second, third)
    for frames, move in ((hosts_frames, third), (guests_frames, "8d")):
        assert {"type": "move", "move": move, "autoplay": False, "seq": 3} in frames
    # Playwright hears of frames only while it is asked something.
    wait_until(lambda: phone.title() and any(one.get("code") == "stale" for one in guests_frames))

    half = len(rest) // 2
    type_moves(desktop, rest[:half])
    expect(guest.moves).to_have_text(str(3 + half))
    phone.reload()
    guest.wait_until_saved()
    assert guest.position() == after(*line[: 3 + half])
    expect(phone.locator("#table-word")).to_contain_text("ada made the last move: ")
    type_moves(phone, rest[half:])
    for table in (host, guest):
        expect(table.dialog("You won together").get_by_role("listitem")).to_have_text(
            [f"ada {2 + half} moves", f"T Guest Tom {1 + len(rest) - half} moves"]
        )
    press(phone, "Well done!")
    expect(host.dialog("You won together").locator(".bubble")).to_have_text("Well done!")
    assert faults(phone) == []

    press(desktop, "Next deal")
    phone.get_by_role("link", name="Join the next deal").click()
    for table in (host, guest):
        expect(table.moves).to_have_text("0")
    assert Table(phone).position() == Table(desktop).position()
    assert json.loads(everything_stored(phone))["games"] == []


def test_a_drag_survives_and_a_table_waits_for_a_signal(new_page, sign_in):
    pages = hers, his = new_page(viewport=PHONE), new_page()
    users = [
        sign_in(page, name, chosen_preferences=NO_AUTOPLAY)
        for page, name in zip(pages, ("ada", "ben"), strict=True)
    ]
    line, link = Line(his), make_table(*users).get_absolute_url()
    for page in pages:
        page.goto(link)
    ada, ben = Table(hers), Table(his)

    ben.position()
    his.mouse.move(*ben.point_on("6S"))
    his.mouse.down()
    his.mouse.move(*ben.point_on("b"), steps=2)
    expect(hers.locator("[data-card='6S']")).to_have_attribute("data-colour", "2")
    held_at = his.locator(".held").bounding_box()
    ada.type("3a")
    expect(ben.moves).to_have_text("1")
    assert his.locator(".held").bounding_box() == held_at
    his.mouse.up()
    expect(ada.moves).to_have_text("2")
    his.keyboard.press("2")
    ada.type("2c")
    expect(his.locator("#table-word")).to_have_text("ada moved the card that you had picked up.")

    his.mouse.click(*ben.point_on("AD"))
    for page in pages:
        expect(page.locator("[data-card='AD']")).to_have_attribute("data-colour", "2")
    expect(his.locator(".selected")).to_have_count(0)

    his.keyboard.press("s")
    ben.type("5d")
    hers.get_by_role("button", name="No", exact=True).click()
    expect(his.locator("#table-word")).to_have_text("ada said no to your suggestion.")
    expect(his.locator(".arrow")).to_have_count(0)
    press(his, "Suggest")
    ben.type("4d")
    expect(hers.get_by_role("log")).to_contain_text("ben suggests: 6 of hearts to free cell d.")
    assert faults(hers) == []
    hers.keyboard.press("y")
    expect(ben.moves).to_have_text("4")

    line.cut()
    expect(his.locator("#cue")).to_contain_text("No signal")
    his.keyboard.press("Control+z")
    expect(ben.notice).to_contain_text("waiting for a signal")
    hers.keyboard.press("Control+z")
    line.mend()
    expect(his.locator("#table-word")).to_have_text("ada took back their own move.")
    assert ben.position() == ada.position() == after("3a", "1b", "2c")

    set_tab_hidden(his, hidden=True)
    expect(hers.locator("#seats")).to_contain_text("ben Away")
    for name in ("People", "Remove ben", "Remove"):
        press(hers, name)
    expect(ben.dialog("You no longer have a seat at this table")).to_be_visible()
    assert Seat.objects.taken().count() == 1
