"""Pages that keep themselves up to date, without asking the server all at once."""

from playwright.sync_api import expect

from tests.factories import attempt, casual, do, make_daily, make_finishable, make_user, win
from tests.servers import wait_until
from tests.sockets import GameSocket


def open_and_listen(page, path):
    greetings = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: greetings.append(text))
    )
    page.goto(path)
    wait_until(lambda: page.wait_for_timeout(10) or greetings)


def finish(server, user, daily):
    GameSocket(server, make_finishable(attempt(user, daily)).game).do("finish")


def test_new_rows_appear_and_the_viewers_own_stays_marked(page, server, sign_in):
    daily = make_daily()
    win(attempt(sign_in(page, "ada"), daily), seconds=500)
    open_and_listen(page, "/daily/")

    finish(server, make_user("ben"), daily)

    fastest = page.locator(".by-time tbody tr")
    expect(fastest.locator(".name")).to_have_text(["ben", "ada"])
    expect(fastest.nth(1)).to_have_class("mine")
    expect(page.locator("#daily-figures")).to_contain_text("Ranked wins2")
    expect(page.locator("#own-result")).to_contain_text("By time 2nd")


def test_the_first_row_takes_the_place_of_the_invitation(page, server, ben):
    daily = make_daily()
    open_and_listen(page, "/daily/")
    invitation, table = page.get_by_text("No ranked win yet"), page.locator(".by-time")
    expect(invitation).to_be_visible()
    expect(table).to_be_hidden()

    finish(server, ben, daily)

    expect(table.get_by_role("link", name="ben")).to_be_visible()
    expect(invitation).to_be_hidden()


def test_a_phone_shows_one_leaderboard_at_a_time(new_page, sign_in, ben):
    phone, daily = new_page(viewport={"width": 360, "height": 640}), make_daily()
    for user in (sign_in(phone, "ada"), ben):
        win(attempt(user, daily), seconds=60)
    phone.goto("/daily/")
    captions = phone.locator("caption:visible")
    expect(captions).to_have_text(["Fastest"])
    phone.get_by_role("link", name="Fewest moves", exact=True).click()
    expect(captions).to_have_text(["Fewest moves"])
    phone.locator("summary", has_text="Everyone").click()
    phone.get_by_role("link", name="Players I follow").click()
    expect(phone.locator(".by-moves .name:visible")).to_have_text(["ada"])


def test_a_page_left_open_learns_of_its_viewers_own_win(page, server, sign_in):
    daily, ada = make_daily(), sign_in(page, "ada")
    open_and_listen(page, "/daily/")
    finish(server, ada, daily)
    expect(page.get_by_text("You won in")).to_be_visible()
    expect(page.get_by_role("button", name="Play ranked")).to_have_count(0)
    expect(page.locator(".calendar .won")).to_have_count(1)
    expect(page.get_by_role("img", name="The cards of this deal")).to_be_visible()


def test_a_refused_refetch_backs_off_and_then_gets_through(page, ada):
    page.clock.install()
    page.goto("/live/")
    page.clock.pause_at(page.evaluate("Date.now() + 1000") / 1000)
    asked = []
    page.route("**/live/", lambda route: asked.append(route.fulfill(status=503)))
    for _ in range(60):
        page.clock.run_for(1000)
        page.wait_for_timeout(15)
    assert 2 <= len(asked) <= 5  # and not the twelve of a page that is answered

    page.unroute("**/live/")
    do(casual(ada), "1a")
    page.clock.run_for(100_000)
    expect(page.get_by_role("link", name="Watch")).to_be_visible()
