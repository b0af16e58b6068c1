"""Whatever happens to the page or the socket, the screen ends up equal to the server."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.actions import Line
from tests.browser.table_driver import Table
from tests.factories import casual


def test_a_reload_resumes_the_game_with_its_undo_and_redo(page):
    table = Table.deal(page, 1)
    opening = table.position()
    table.drag("1a")
    table.drag("2b")
    furthest = table.position()
    table.button("Undo").click()
    left_at = table.stored_position()

    page.reload()
    table.wait_until_saved()

    assert table.position() == left_at
    table.button("Redo").click()
    assert table.position() == furthest
    table.button("Menu").click()
    table.button("Restart").click()
    assert table.position() == table.stored_position() == opening


@pytest.mark.slow
def test_moves_made_while_the_server_is_down_are_stored_when_it_is_back(page, outage):
    table = Table.deal(page, 1)
    table.drag("1a")
    table.wait_until_saved()

    with outage():
        table.drag("2b")
        table.drag("3c")
        played = table.position()
        expect(page.get_by_text("Reconnecting")).to_be_visible()

    assert table.stored_position() == table.position() == played
    expect(table.moves).to_have_text("3")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_commands_in_flight_when_the_socket_is_cut_are_applied_once(page):
    sockets, delivered = [], []

    def lose_the_first_sockets_replies(socket):
        upstream = socket.connect_to_server()
        if not sockets:
            # Of three moves, the server stores one and the page hears of none.
            socket.on_message(lambda text: '"seq":1' in text and upstream.send(text))
            upstream.on_message(
                lambda text: delivered or (delivered.append(text), socket.send(text))
            )
        sockets.append(socket)

    page.route_web_socket("**/ws/**", lose_the_first_sockets_replies)
    table = Table.deal(page, 1)
    for move in ("1a", "2b", "3c"):
        table.drag(move)
    played = table.position()

    sockets[0].close()

    assert table.stored_position() == table.position() == played
    expect(table.moves).to_have_text("3")


def test_a_second_tab_takes_over_until_the_first_asks_for_the_game_back(page):
    first = Table.deal(page, 1)
    first.drag("1a")
    first.wait_until_saved()

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    second = Table(other_tab)
    expect(first.dialog("This game is open somewhere else")).to_be_visible()
    second.drag("2b")
    played = second.stored_position()

    first.button("Play here").click()

    expect(second.dialog("This game is open somewhere else")).to_be_visible()
    expect(first.moves).to_have_text("2")
    assert first.position() == played


@pytest.mark.slow
def test_a_storm_of_input_during_animations_leaves_the_screen_equal_to_the_server(page):
    table = Table.deal(page, 617, animated=True)
    table.position()
    random = Random(617)

    def anywhere():
        size = page.viewport_size
        return random.uniform(0, size["width"]), random.uniform(60, size["height"] * 0.75)

    def drag(interruption):
        page.mouse.move(*anywhere())
        page.mouse.down()
        page.mouse.move(*anywhere())
        interruption()
        page.mouse.up()

    def resize():
        page.set_viewport_size({"width": random.randint(1000, 1300), "height": 800})

    def undo():
        page.keyboard.press("Control+z")

    inputs = {
        lambda: page.mouse.click(*anywhere(), click_count=random.randint(1, 3)): 8,
        lambda: page.keyboard.type(random.choice("12345678abcd") + random.choice("12345678ab")): 8,
        lambda: drag(lambda: None): 3,
        lambda: drag(random.choice([undo, resize, lambda: page.keyboard.press("Escape")])): 2,
        lambda: page.keyboard.press("Control+y"): 1,
        undo: 3,
    }
    for act in random.choices(list(inputs), list(inputs.values()), k=300):
        act()

    assert table.stored_position() == table.position()
    assert int(table.undos.inner_text()) > 10


def test_a_card_moves_in_the_frame_after_the_input_without_the_server(page):
    def hold_every_command(socket):
        socket.connect_to_server()
        socket.on_message(lambda text: None)

    page.route_web_socket("**/ws/**", hold_every_command)
    Table.deal(page, 1).position()

    card, cell = page.evaluate("""async () => {
      for (const key of "1a") document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      await new Promise(requestAnimationFrame);
      return ["[data-card='6S']", "[data-slot=a]"].map((selector) =>
        document.querySelector(selector).getBoundingClientRect().toJSON());
    }""")

    assert card == cell


def test_a_table_whose_socket_is_never_let_in_says_that_the_site_is_at_fault(page, sign_in):
    (line := Line(page)).cut()
    page.goto(casual(sign_in(page, "ada")).game.get_absolute_url())
    expect(page.locator("#link-status")).to_contain_text("tell the staff")
    line.mend()
    expect(page.locator("#link-status")).to_be_hidden()
