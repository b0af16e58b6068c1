"""A club, from its name to its first champion."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from modes.clubs.events import organising, scheduling
from modes.clubs.models import Event
from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import allow_clipboard, clipboard, press, type_moves
from tests.browser.test_duels import NO_AUTOPLAY, at_the_table, give_up
from tests.factories import make_user
from tests.modes.clubs.steps import make_club, make_event, move_back, play_round

HOUR = dt.timedelta(hours=1)


@pytest.mark.slow
def test_a_club_brings_someone_in_and_crowns_the_right_champion(new_page, sign_in):
    desk = new_page(reduced_motion="reduce", timezone_id="Europe/Paris")
    phone = new_page(viewport=PHONE, reduced_motion="reduce", has_touch=True)
    sign_in(desk, "ada", **NO_AUTOPLAY)
    allow_clipboard(desk)
    desk.goto("/")
    desk.get_by_role("navigation", name="Site").get_by_role("link", name="Clubs").click()
    desk.get_by_label("The club's name").fill("The Smiths")
    with desk.expect_navigation():  # until the page has loaded, its button does nothing
        press(desk, "Make a club")
    press(desk, "Copy the link")
    expect(desk.locator("#shared")).to_contain_text("Copied")
    expect(desk.get_by_alt_text("A QR code of the club's link")).to_be_visible()
    club_page = desk.url

    phone.goto(clipboard(desk))
    expect(phone.get_by_text("A FreeCell club of 1 member.")).to_be_visible()
    found = faults(phone)
    press(phone, "Sign up and join")
    phone.get_by_label("Username").fill("ben")
    phone.get_by_label("Password").fill("correct horse battery")
    press(phone, "Sign up")
    expect(phone).to_have_url(club_page)

    desk.get_by_role("link", name="Start an event").click()
    expect(desk.get_by_label("Time zone")).to_have_value("Europe/Paris")
    desk.get_by_label("All together").check()
    desk.get_by_label("Deals").fill("2")
    press(desk, "Make the event")
    expect(desk.get_by_role("button", name="Play round 1")).to_be_disabled()
    event = Event.objects.get(club__name="The Smiths")
    move_back(event, dt.timedelta(seconds=115))
    phone.get_by_role("link", name="All together", exact=True).click()

    # Ben wins both deals. Ada wins the first more slowly, and gives up the second.
    press(desk, "Play round 1")
    adas_table, line = at_the_table(desk)
    press(phone, "Play round 1")
    table, _ = at_the_table(phone)
    assert table.position() == adas_table.position()
    expect(phone.get_by_role("complementary", name="The event")).to_contain_text("Round 1 of 2")
    table.turn_autoplay_off()
    type_moves(phone, line)
    expect(table.dialog("You won")).to_contain_text("1 point for this round so far.")
    type_moves(desk, line)
    expect(adas_table.dialog("You won")).to_contain_text("for this round so far.")
    expect(adas_table.dialog("You won")).not_to_contain_text("#2 of 2")
    press(desk, "Play round 2")
    expect(desk.get_by_role("complementary")).to_contain_text("Round 2 of 2")
    at_the_table(desk)
    give_up(desk)
    desk.get_by_role("link", name="Standings").click()
    expect(desk.get_by_text("You have played every round.")).to_be_visible()
    press(phone, "Play round 2")
    expect(phone.get_by_role("complementary")).to_contain_text("Round 2 of 2")
    table, line = at_the_table(phone)
    type_moves(phone, line)
    table.dialog("You won").get_by_role("link", name="Standings").click()
    expect(desk.locator(".grid .total")).to_have_text(["4", "1"])
    found += faults(phone)

    move_back(event, dt.timedelta(minutes=30))
    for page in (desk, phone):
        expect(page.locator(".podium li")).to_have_text(["ben 4 points 1", "ada 1 point 2"])
    expect(phone.get_by_text("You came 1st of 2, with 4 points.")).to_be_visible()
    found += faults(phone)
    desk.locator(".grid .cell a").first.click()
    expect(desk.locator(".masthead")).to_contain_text("ben")
    desk.goto(club_page)
    expect(desk.locator("#champions .player-chip .name")).to_have_text(["ben"])
    phone.goto("/players/ben/")
    expect(phone.locator("#trophies")).to_contain_text("1st All together")
    assert found + faults(phone) + faults(phone, club_page) == []


@pytest.mark.slow
def test_a_waiting_page_says_that_the_site_is_silent_or_the_event_cancelled(page, sign_in):
    club = make_club(make_user("ada"), sign_in(page, "ben"))
    event = make_event(club, opens_in=HOUR, lasts=HOUR, deals=1)
    page.clock.install()
    page.goto(event.get_absolute_url())
    page.context.set_offline(True)
    page.clock.run_for(15_000)
    expect(page.get_by_text("The site cannot be reached")).to_be_visible()
    organising.cancel(event)
    page.context.set_offline(False)
    expect(page.get_by_text("It may have been cancelled")).to_be_visible()


@pytest.mark.parametrize("in_the_admin", [False, True])
def test_going_back_to_an_edit_form_shows_the_event_as_it_is_now(page, sign_in, in_the_admin):
    ada = sign_in(page, "ada", is_staff=True, is_superuser=True)
    event = make_event(None if in_the_admin else make_club(ada), opens_in=HOUR, repeats=True)
    path = "/admin/clubs/event/{}/change/" if in_the_admin else "/events/{}/edit/"
    page.goto(path.format(event.pk))
    page.locator("#id_deals").fill("7")
    scheduling.end_repeat(event)
    press(page, "Save")
    expect(page.get_by_text("changed while this form was open")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Repeat it every week")).not_to_be_checked()
    expect(page.locator("#id_deals")).to_have_value(str(event.deals))


def test_a_half_typed_date_does_not_block_a_choice_that_hides_it(page, sign_in):
    club = make_club(sign_in(page, "ada"))
    page.goto(f"/clubs/{club.pk}/events/new/")
    page.get_by_label("On dates that I choose").check()
    page.get_by_label("Opens").press("2")
    page.get_by_label("All together").check()
    press(page, "Make the event")
    expect(page.get_by_role("heading", name="All together")).to_be_visible()


@pytest.mark.slow
def test_an_organisers_pages_fit_a_phone_with_the_longest_names(new_page, sign_in):
    phone = new_page(viewport=PHONE, reduced_motion="reduce")
    organiser, member = sign_in(phone, "W" * 30), make_user("M" * 30)
    event = make_event(club := make_club(organiser, member, name="W" * 40), name="M" * 40, deals=10)
    play_round(member, event, seconds=60)
    paths = [
        "/clubs/",
        "/events/",
        "/leaderboards/",
        *(f"/clubs/{club.pk}/{suffix}" for suffix in ("", "members/", "events/new/")),
        *(f"/events/{event.pk}/{suffix}" for suffix in ("", "attempts/")),
        make_club(member).invitation.get_absolute_url(),
        "/accounts/",
        "/accounts/delete/",
        "/",
    ]
    assert [fault for path in paths for fault in faults(phone, path)] == []


def test_a_member_elsewhere_reads_their_own_time_even_after_a_refresh(new_page, sign_in):
    page = new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    club = make_club(sign_in(page, "ada"))
    event = make_event(club, opens_in=HOUR / 6, lasts=HOUR, deals=1, time_zone="Europe/London")
    in_tokyo = event.starts_at.astimezone(ZoneInfo("Asia/Tokyo"))
    opens = f"{in_tokyo.hour}:{in_tokyo:%M}"  # the page writes 1:03, not 01:03
    page.clock.install()
    for path in ("/", event.get_absolute_url()):
        page.goto(path)
        expect(page.locator("time")).to_contain_text(re.compile(f"{opens}.*, your time"))
    Event.objects.filter(pk=event.pk).update(name="Renamed")
    page.clock.run_for(15_000)
    expect(page.get_by_role("heading", name="Renamed")).to_be_visible()
    expect(page.locator("time")).to_contain_text(opens)
    Event.objects.filter(pk=event.pk).update(time_zone="Asia/Tokyo")
    page.reload()
    expect(page.locator("time")).to_contain_text("Tokyo time")
