"""The errors that fail a browser test."""

import re

import pytest

from tests.browser.actions import wait_for_the_worker
from tests.browser.script_errors import note_errors
from tests.servers import wait_until

FAIL = """(where) => {
  setTimeout(() => { throw new Error(`fault:${where}-throw`); });
  Promise.reject(new Error(`fault:${where}-rejection`));
}"""


@pytest.mark.slow
def test_each_kind_of_script_error_is_noticed(browser, server):
    errors = []
    with browser.new_context(base_url=server.url) as context:
        note_errors(context, errors)
        page = context.new_page()
        page.goto("/help/")
        wait_for_the_worker(page)
        page.evaluate(FAIL, "page")
        context.service_workers[0].evaluate(FAIL, "worker")
        page.evaluate("addEventListener('pagehide', () => { throw new Error('fault:leaving'); })")
        page.goto("/live/")
        wait_until(lambda: page.title() and len(errors) >= 5)  # asking the page brings its events
    assert set(re.findall(r"fault:([\w-]+)", str(errors))) == {
        "page-throw",
        "page-rejection",
        "worker-throw",
        "worker-rejection",
        "leaving",
    }
