"""Finding what is unmarked, or does not fit, on a page in the pseudo-language."""

import re

from tests.browser.accessibility import LEGIBILITY, PHONE

# For `new_page`.
PSEUDO_PHONE = {"locale": "el-XA", "viewport": PHONE}

# Hidden text counts too, so a closed dialog is read with its page.
_ALL_TEXT = """() => {
  const skipped = "script, noscript, style, code, kbd, pre, textarea, [translate=no]";
  const names = ["alt", "aria-label", "aria-description", "placeholder", "title"];
  const texts = [document.title];
  for (const element of document.querySelectorAll("body *")) {
    if (element.closest(skipped)) continue;
    texts.push(...names.map((name) => element.getAttribute(name) ?? ""));
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
  }
  return texts.map((text) => text.trim()).filter(Boolean);
}"""
# Three plain letters that are not part of an address, a time zone or a code.
_PLAIN_WORD = re.compile(r"(?<![\w/@.-])[A-Za-z][a-z]{2,}(?![\w/@]|\.\w)")


def all_text(page):
    """Everything on the page that could be read or heard."""
    return list(dict.fromkeys(page.evaluate(_ALL_TEXT)))


def pseudo_faults(page, path=None, *, names=()):
    """Lists a page's unmarked text, and what does not fit. `names` are words that users typed."""
    if path:
        page.goto(path)
    typed = {word for name in names for word in _PLAIN_WORD.findall(name)}
    unmarked = [text for text in all_text(page) if set(_PLAIN_WORD.findall(text)) - typed]
    found = [f"unmarked: {text}" for text in unmarked] + page.evaluate(LEGIBILITY)
    return [f"{page.url}: {fault}" for fault in found]
