"""The account's pages, the site's own and its errors, in the pseudo-language on a phone."""

import pytest

from accounts import inbox
from accounts.mail import addresses
from accounts.notifications.mail import unsubscribe_path
from tests.browser.pseudo import PSEUDO_PHONE, pseudo_faults
from tests.factories import make_user, token_of

# What users typed, and the names of the site, a browser and a system.
NAMES = ["ada", "ben", "My bot", "FreeCell", "Chrome Headless HeadlessChrome Linux"]
FOR_GUESTS = [
    *("/about/", "/privacy/", "/terms/", "/no-such-page/", "/players/nobody/", "/reports/new/"),
    *("/accounts/login/", "/accounts/password/reset/", "/accounts/password/reset/done/"),
    *("/accounts/inactive/", "/accounts/invitation/none/", "/accounts/pair/?code=none"),
]
FOR_PLAYERS = [
    *("/accounts/", "/inbox/", "/accounts/tokens/", "/accounts/email/", "/accounts/delete/"),
    *("/accounts/password/set/", "/accounts/logout/", "/accounts/pair/", "/accounts/devices/add/"),
    *("/accounts/second-step/", "/accounts/second-step/app/activate/"),
    *("/accounts/confirm-email/none/", "/reports/new/?player=ben"),
]


@pytest.mark.slow
def test_every_word_is_marked_and_fits(new_page, sign_in):
    page = new_page(**PSEUDO_PHONE, reduced_motion="reduce")

    def faults_at(*paths):
        return [fault for path in paths for fault in pseudo_faults(page, path, names=NAMES)]

    def faults_after_pressing(selector):
        with page.expect_navigation():
            page.click(selector)
        return faults_at(None)

    found = faults_at(*FOR_GUESTS, "/accounts/signup/")
    page.fill("[name=username]", "ada")
    page.fill("[name=password1]", "ada")
    page.fill("[name=email]", "ada@example")
    found += faults_after_pressing("main .primary")

    ada, ben = sign_in(page, "ada"), make_user("ben")
    addresses.replace(ada, "ada@example.org")
    token_of(ada)
    inbox.tell(ada.pk, "follower", about="one", sender_id=ben.pk)
    found += faults_at(unsubscribe_path(ada.pk), *FOR_PLAYERS)
    page.check("[name=reason][value=name]")
    found += faults_after_pressing("main .primary")
    page.goto("/accounts/")
    found += faults_after_pressing("#devices .actions .button")
    for link in page.locator(".sections a").all():
        assert link.evaluate("(link) => link.scrollWidth <= link.clientWidth")
    assert not found, "\n".join(found)
