"""The site from end to end, as a visitor meets it."""

import pytest
from playwright.sync_api import expect

from games.dealing.dailies import today
from games.models import Daily, Game
from games.play.loaded import MAX_COMMANDS, Play
from tests.browser.actions import allow_clipboard, clipboard, press, unfold_result
from tests.browser.table_driver import BoardView, Table
from tests.factories import (
    attempt,
    casual,
    do,
    make_daily,
    make_finishable,
    make_room,
    make_user,
    shuffle_until,
    win,
)
from tests.reference import DATA
from tests.servers import wait_until
from tests.sockets import GameSocket


@pytest.mark.slow
def test_a_new_player_wins_the_daily_finds_their_ranks_and_watches_the_replay(new_page):
    page = new_page(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("marian")
    page.get_by_label("Password").fill("four free cells")
    with page.expect_navigation():
        press(page, "Sign up")
    page.goto("/daily/")
    page.get_by_role("button", name="Play ranked").click()

    table = Table(page)
    opening = table.position()
    date = page.request.get(f"/api/v1/games/{table.game_id}").json()["daily"]
    table.turn_autoplay_off()
    table.play_until_finishable(Daily.objects.get(date=date).solution.split(), table.drag)
    table.button("Auto-finish").click()

    result = table.dialog("You won")
    unfold_result(page)
    expect(result.get_by_text("#1 of 1")).to_have_count(2)
    moves = int(table.moves.inner_text())
    result.get_by_role("link", name="Leaderboards").click()
    for caption in ("Fastest", "Fewest moves"):
        row = page.get_by_role("table", name=caption).get_by_role("row").filter(has_text="marian")
        expect(row).to_be_visible()
    page.get_by_role("button", name="Share your result").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert f" and {moves} moves" in shared
    assert "#1 of 1 by time · #1 of 1 by moves\n" in shared
    assert shared.endswith(f"\n{page.url}")
    row.get_by_role("link", name="Replay").click()

    replay = BoardView(page)
    assert replay.position() == opening
    for _ in range(moves - 1):
        page.keyboard.press("ArrowRight")
    assert replay.position().cards_home == 51
    page.get_by_role("button", name="Next move").click()
    assert replay.position().is_won


def test_a_guest_plays_with_one_click_from_the_home_page(page):
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    table = Table(page)
    opening = table.position()

    table.drag("1a")

    assert table.position() == table.stored_position() != opening


def test_an_uploaded_solution_is_watched_and_a_bad_one_says_why(page):
    page.goto("/import/")
    page.get_by_label("Paste it").fill("#1\n1a 2a")
    page.get_by_role("button", name="Play on from it").click()
    expect(page.get_by_role("alert")).to_contain_text("Move 2 (2a) is illegal")
    expect(page.get_by_label("Paste it")).to_have_value("#1\n1a 2a")

    page.get_by_label("Paste it").clear()
    page.get_by_label("choose a file").set_input_files(DATA / "imports/freecell-pro.txt")
    page.get_by_role("button", name="Watch it").click()
    page.locator("#move-list button").last.click()
    assert BoardView(page).position().is_won


def test_a_board_gains_a_win_live_and_loses_it_when_staff_void_it(new_page, sign_in, server, ada):
    onlooker, admin = new_page(), new_page()
    socket = GameSocket(server, make_finishable(attempt(ada, make_daily())).game)
    greetings = []
    onlooker.on(
        "websocket",
        lambda opened: opened.on("framereceived", lambda frame: greetings.append(frame)),
    )
    onlooker.goto("/daily/")
    wait_until(lambda: onlooker.title() and greetings)
    socket.do("finish")
    expect(onlooker.get_by_role("link", name="ada")).to_have_count(2)

    sign_in(admin, "root", is_staff=True, is_superuser=True)
    admin.goto("/admin/games/result/")
    admin.locator(".action-select").check()
    admin.get_by_label("Action:").select_option("void")
    admin.get_by_role("button", name="Go").click()
    admin.get_by_label("Reason").fill("A script played it")
    admin.get_by_role("button", name="Confirm").click()
    admin.goto("/admin/admin/logentry/")
    expect(admin.get_by_text("Voided: A script played it")).to_be_visible()
    expect(onlooker.get_by_text("No ranked win yet")).to_be_visible()


@pytest.mark.parametrize(
    ("zone", "hour"), [("Pacific/Kiritimati", "14:00"), ("Etc/GMT+12", "12:00")]
)
def test_the_daily_is_the_utc_one_anywhere_and_turns_over_at_midnight(new_page, zone, hour):
    page = new_page(timezone_id=zone, locale="en-GB")
    page.clock.install()
    page.goto("/daily/")
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{today().day} {today():%B}")
    expect(page.locator(".countdown")).to_contain_text(f"at {hour} your time")
    page.evaluate("() => { Math.random = () => 0.9; }")
    page.clock.fast_forward("24:00:00")
    expect(page.locator(".countdown")).to_have_text("The new deal is ready. Go to it")
    with page.expect_navigation():  # in its own time, not with everyone else's page
        page.clock.fast_forward(60_000)


def test_a_guest_signs_up_from_a_room_and_keeps_the_seat_and_their_preferences(page, ada):
    Table.deal(page, 1).set_preference("Four-colour deck", on=True)
    room = make_room(ada).get_absolute_url()
    page.goto(room)
    press(page, "Take a seat")
    expect(page.locator(".seats")).to_contain_text("Guest 2")
    page.get_by_role("link", name="Sign up").click()
    for name in ("ada", "marian"):
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill("four free cells")
        with page.expect_navigation():
            press(page, "Sign up")

    expect(page).to_have_url(room)
    expect(page.locator(".seats")).to_contain_text("marian")
    assert make_user("marian").chosen_preferences == {"four_colour": True}


def test_a_shared_result_has_the_rank_of_the_moment(page, sign_in, ben):
    daily = make_daily()
    win(attempt(sign_in(page, "ada"), daily), seconds=90)
    allow_clipboard(page)
    page.clock.install()
    page.goto("/daily/")
    win(attempt(ben, daily), seconds=60)
    page.clock.fast_forward("01:31")  # the page reads itself again after 60 to 90 seconds
    expect(page.locator("#own-result")).to_contain_text("2nd")
    press(page, "Share your result")
    expect(page.locator("#shared")).to_contain_text("Copied")
    assert "#2 of 2 by time" in clipboard(page)


def test_the_result_dialog_shares_the_rank_of_the_moment(page, sign_in, ben):
    daily = make_daily()
    play = win(attempt(sign_in(page, "ada"), daily), seconds=90)
    allow_clipboard(page)
    page.goto(play.game.get_absolute_url())
    expect(page.locator("#result-time-rank")).to_have_text("#1 of 1")
    win(attempt(ben, daily), seconds=60)
    press(page, "Share")
    expect(page.locator("#result-shared")).to_contain_text("Copied")
    expect(page.locator("#result-time-rank")).to_have_text("#2 of 2")
    assert "#2 of 2 by time" in clipboard(page)


def test_a_relaxed_daily_shows_no_clock_and_goes_to_a_tablets_share_sheet(new_page, sign_in):
    page = new_page(viewport={"width": 820, "height": 1180}, has_touch=True)
    page.add_init_script("navigator.share = async ({ text }) => { window.sent = text; }")
    sign_in(page, "ada")
    daily = make_daily()
    page.goto("/daily/")
    press(page, "Play relaxed")
    table = Table(page)
    press(page, "Hint")
    expect(table.notice).to_contain_text("Winning move", timeout=30_000)
    press(page, "Pause")
    table.wait_until_saved()
    expect(page.locator("#clock:visible, #assisted:visible")).to_have_count(0)

    win(do(Play.load(Game.objects.get(pk=table.game_id)), "resume"))
    page.reload()
    expect(page.locator("#result-month")).to_contain_text("6 more for bronze")
    unfold_result(page)
    expect(page.locator("#result-moves")).to_be_visible()
    expect(page.locator("#result-time:visible, #challenge:visible")).to_have_count(0)
    press(page, "Share")
    sent = page.evaluate("window.sent")
    assert "\N{ELECTRIC LIGHT BULB}" in sent
    assert sent.endswith(daily.get_absolute_url())
    expect(page.locator("#result-shared")).to_be_empty()


def test_a_game_at_the_limit_is_reopened_and_played_on(page, sign_in):
    play = shuffle_until(casual(sign_in(page, "ada")), MAX_COMMANDS - 1)
    page.goto(play.game.get_absolute_url())
    table = Table(page)
    press(page, "Undo")
    table.wait_until_saved()
    expect(table.moves).to_have_text(str(MAX_COMMANDS - 2))
