"""Checks that a page is accessible in light and dark, and fits its screen."""

from tests import servers

AXE = servers.ROOT / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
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


def faults(page, path=None):
    """Lists what is wrong with a page. Without axe-core, only its width is checked."""
    if path:
        page.goto(path)
    found = []
    if AXE.exists() or servers.programs_are_required:
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        found += page.evaluate(_AUDIT)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("scrolls sideways")
    return [f"{page.url}: {fault}" for fault in found]
