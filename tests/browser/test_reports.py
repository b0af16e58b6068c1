"""A report, from a player's button to a moderator's decision, and back to their inbox."""

from playwright.sync_api import expect

from tests.browser.accessibility import PHONE, faults
from tests.browser.actions import press
from tests.staff.steps import names_in, permission, section


def test_a_rude_name_is_reported_removed_and_replaced(new_page, sign_in):
    reporter, moderator, rude = new_page(viewport=PHONE), new_page(), new_page(viewport=PHONE)
    sign_in(reporter, "ada")
    sign_in(rude, "Rude")
    staff = sign_in(moderator, "mod", is_staff=True)
    staff.user_permissions.set(map(permission, names_in(section("Moderators"))))

    reporter.goto("/players/Rude/")
    reporter.get_by_role("link", name="Report").click()
    reporter.get_by_label("Their name is offensive").check()
    reporter.get_by_label("Anything to add").fill("It is <b>rude</b>.")
    assert faults(reporter) == []
    press(reporter, "Send the report")
    expect(reporter.get_by_text("Waiting for staff")).to_be_visible()

    moderator.goto("/admin/")
    moderator.get_by_role("link", name="Decide 1 report").click()
    moderator.get_by_role("row", name="It is <b>rude</b>.").get_by_role("checkbox").check()
    moderator.get_by_label("Action:").select_option(label="Make the player choose a new name")
    press(moderator, "Go")
    moderator.get_by_label("Reason").fill("An insult")
    press(moderator, "Confirm")
    expect(moderator.get_by_text("Name removed: 1.")).to_be_visible()

    reporter.get_by_role("link", name="Inbox 1").click()
    reporter.get_by_role("link", name="Staff removed the name that you reported.").click()
    expect(reporter.get_by_text("Name removed")).to_be_visible()

    rude.goto("/help/")
    rude.get_by_label("New name").fill("Polite")
    press(rude, "Use this name")
    expect(rude.get_by_text("Your name is now Polite.")).to_be_visible()
