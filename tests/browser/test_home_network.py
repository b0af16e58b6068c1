"""`serve --lan`, from a phone: plain http, which is no secure context."""

import re
import socket

import pytest
from playwright.sync_api import expect

from accounts.models import Invitation, User
from games.models import Result
from tests.accounts.visits import PASSWORD
from tests.browser.actions import press, type_moves, unfold_result
from tests.browser.table_driver import Table
from tests.factories import casual, make_room
from tests.reference import solution
from tests.servers import Site, wait_until


@pytest.fixture
def server(transactional_db):
    with Site(flags=["--lan"], FREECELL_SIGN_UP="invite", FREECELL_NAME="The Den") as site:
        yield site
        site.let_requests_end()
        assert "Traceback" not in site.output, site.output


def pasted(page):
    page.goto("/import/")
    page.locator("textarea").press("ControlOrMeta+v")
    return page.locator("textarea").input_value()


@pytest.mark.slow
def test_a_phone_signs_up_plays_and_copies_links(server, new_page, sign_in):
    origin = f"http://{socket.gethostname().lower().partition('.')[0]}.local:{server.port}"
    phone = new_page(
        base_url=origin, viewport={"width": 360, "height": 740}, reduced_motion="reduce"
    )
    phone.goto(Invitation.objects.create().path)
    assert phone.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    phone.get_by_label("Username").fill("gran")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Sign up")
    expect(phone.get_by_role("link", name="Account", exact=True)).to_be_visible()

    User.objects.update(chosen_preferences={"autoplay": False})
    phone.goto(f"/games/{casual(User.objects.get()).game.pk}/")
    table, address = Table(phone), phone.url
    type_moves(phone, solution(1))
    expect(table.dialog("You won")).to_be_visible()
    wait_until(Result.objects.exists)
    expect(phone).to_have_title(re.compile("· The Den$"))
    unfold_result(phone)
    press(phone, "Send this deal")
    expect(phone.locator("#challenge-note")).to_contain_text("Copied.")
    assert pasted(phone) == f"{address}challenge/"

    # The machine's own browser hands out the address that was printed, and not localhost.
    desk = new_page()
    path = make_room(sign_in(desk, "ada")).get_absolute_url()
    printed = re.search(r"open (http://\S+)/", server.output)[1]
    desk.goto(path)
    press(desk, "Copy the link")
    expect(desk.locator("#shared")).to_contain_text(printed + path)

    phone.goto(path)
    press(phone, "Take a seat")
    expect(desk.locator(".seats")).to_contain_text("gran")
    press(phone, "Copy the link")
    expect(phone.locator("#shared")).to_contain_text("Copied")
    assert pasted(phone) == origin + path
