"""Checks that a page is accessible in light and dark, and legible at twice the text size too."""

from contextlib import contextmanager
from pathlib import Path

from tests import servers

AXE = servers.ROOT / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()
_AUDIT = """async () => {
  const faults = [];
  for (const theme of ["light", "dark"]) {
    document.documentElement.dataset.theme = theme;
    // The themes differ only in their colours.
    const runOnly = theme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations) {
      if (["serious", "critical"].includes(impact)) faults.push(`${theme} ${id} ${nodes[0].html}`);
    }
  }
  return faults;
}"""


def need_axe():
    if not AXE.exists():
        servers.cannot_run("axe-core is not installed; run npm install")


@contextmanager
def text_doubled(page):
    """As in the browser's own settings, which media queries follow too."""
    session = page.context.new_cdp_session(page)
    drawn = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.evaluate(drawn)
    assert page.evaluate("matchMedia(`(width < ${innerWidth / 24}rem)`).matches")
    yield
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    page.evaluate(drawn)
    session.detach()


def faults(page, path=None):
    """Lists what is wrong with a page. Without axe-core, only its legibility is checked."""
    if path:
        page.goto(path)
    found = []
    if AXE.exists() or servers.programs_are_required:
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        found += page.evaluate(_AUDIT)
    found += page.evaluate(LEGIBILITY)
    with text_doubled(page):
        found += [f"with large text, {fault}" for fault in page.evaluate(LEGIBILITY)]
    return [f"{page.url}: {fault}" for fault in found]
