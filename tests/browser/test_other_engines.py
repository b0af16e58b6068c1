"""One journey in the two engines that the other tests do not use."""

import pytest

from games.models import Result
from tests.browser.other_engines import firefox, webkit
from tests.reference import solution
from tests.servers import wait_until

KEPT = "document.body.dataset.kept === 'true'"
SAVED = "document.querySelector('body[data-link=online][data-saved=true][data-kept=true]') !== null"
THROW_BOTH = "Promise.reject(new Error('rejected')); throw new Error('thrown');"


@pytest.mark.slow
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_deal_drag_undo_reload_offline_win_and_replay(server, tmp_path, launch, outage):
    with launch(tmp_path) as browser:
        browser.go(f"{server.url}/deals/1/")
        browser.run("localStorage.setItem('freecell.preferences', '{\"autoplay\": false}')")
        browser.click("main form[method=post] button")
        browser.wait_for(SAVED)

        # WebKit keeps a page that is left, and must not keep its lock on the stored games too.
        table = browser.run("location.href")
        browser.go(f"{server.url}/help/")
        browser.go(table)
        browser.wait_for(f"{SAVED} && !!navigator.serviceWorker.controller")
        browser.wait_for("document.querySelector('#paused').hidden")

        browser.drag("[data-card='6S']", "[data-slot=a]")
        browser.drag("[data-card='9C']", "[data-slot=b]")
        browser.wait_for(SAVED)
        with outage():
            browser.undo()
            browser.wait_for(KEPT)
            browser.reload()
            browser.wait_for(KEPT)
        browser.wait_for(SAVED)
        assert (browser.text_of("#moves"), browser.text_of("#undos")) == ("1", "1")
        assert browser.box_of("[data-card='6S']") == browser.box_of("[data-slot=a]")

        browser.undo()
        browser.enter(solution(1))
        browser.wait_for("document.querySelector('#result-dialog').open")
        assert browser.text_of("#result-heading") == "You won"
        result = Result.objects.get()
        assert (result.moves, result.undos) == (len(solution(1)), 2)

        browser.go(f"{server.url}/games/{result.pk}/replay/")
        browser.click("[data-action=last]")
        assert browser.text_of("#moves") == f"{result.moves} of {result.moves}"
        assert browser.box_of("[data-card=KS]") == browser.box_of("[data-slot=S]")

        assert browser.script_errors() == []
        browser.run(f"document.body.addEventListener('keydown', () => {{ {THROW_BOTH} }})")
        browser.press("x")
        wait_until(lambda: len(browser.script_errors()) == 2)
