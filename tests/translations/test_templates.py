"""No template that a player sees has words outside a translation tag."""

import re
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from tests.servers import ROOT

TEMPLATES = ROOT / "templates"
# For staff, programmers and crawlers.
IN_ENGLISH = ("README.md", "about/robots.txt", "admin/", "api/", "reports/admin/")
READ_OUT = ("alt", "aria-label", "aria-description", "aria-roledescription", "placeholder", "title")
NOT_PROSE = ("code", "kbd", "script", "style")
CLASSES = re.compile(r"{% block \w+_class %}.*?{% endblock %}")
WORD = re.compile(r"[A-Za-z]{2,}")
# Words that are passed to a tag, as in `with label="Sign in"`, and filters that know only English.
ARGUMENT = re.compile(r"""(?<!_\()(?<!date:)"[A-Z][a-z]+\b[^"]*"|\|(pluralize|ordinal)\b""")


def without_tags(source, faults):
    """The template's own text, with a sign for each tag and each translation."""
    parts, skip_to = [], None
    for token in Lexer(CLASSES.sub("", source)).tokenize():
        name = token.contents.partition(" ")[0] if token.token_type is TokenType.BLOCK else None
        if skip_to:
            skip_to = None if name == skip_to else skip_to
        elif token.token_type is TokenType.TEXT:
            parts.append(token.contents)
        elif token.token_type is not TokenType.COMMENT:
            skip_to = f"end{name}" if name in ("blocktranslate", "comment") else None
            parts.append(" 0 ")
            if name != "translate":
                faults += [match[0] for match in ARGUMENT.finditer(token.contents)]
    return "".join(parts)


class Words(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.found, self.skip_to = [], None
        self.feed(without_tags(source, self.found))
        self.close()

    def handle_starttag(self, tag, attributes):
        if not self.skip_to and (tag in NOT_PROSE or ("translate", "no") in attributes):
            self.skip_to = None if tag == "input" else tag
        else:
            for name, value in attributes:
                if name in READ_OUT:
                    self.handle_data(value or "")

    def handle_endtag(self, tag):
        if tag == self.skip_to:
            self.skip_to = None

    def handle_data(self, data):
        if not self.skip_to and WORD.search(data):
            self.found.append(" ".join(data.split()))


def for_players():
    names = (path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.*"))
    return sorted(name for name in names if not name.startswith((*IN_ENGLISH, "manifest")))


def test_every_word_is_marked():
    found = {name: Words((TEMPLATES / name).read_text()).found for name in for_players()}
    assert len(found) > 300
    unmarked = [f"{name}: {text}" for name, texts in found.items() for text in texts]
    assert not unmarked, "\n".join(unmarked)


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('<p title="Home">{% translate "Play" %} now</p>', ["0 now", "Home"]),
        ('{% include "a.html" with label="Sign in" other=_("Sign up") %}', ['"Sign in"']),
        ("{% blocktranslate %}Won{% endblocktranslate %}<kbd>Esc</kbd>{# Why. #}", []),
    ],
)
def test_what_counts_as_unmarked(source, found):
    assert sorted(Words(source).found) == found
