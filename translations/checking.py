"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from translations.compiling import MARKUP, texts

_FORM = re.compile(r":(name|the|accusative|dative|genitive)\}", re.IGNORECASE)
_COUNT = re.compile(r"\{count(:,)?\}|%\((count|counter)\)s")


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Yields a line for each message that is missing, stale, fuzzy or broken."""
    for marked in template:
        if marked.id:
            message = catalogue.get(texts(marked.id)[0], marked.context)
            if fault := _fault(message, marked, catalogue.num_plurals):
                yield f"{texts(marked.id)[0]!r} {fault}"
    for message in catalogue:
        if message.id and not template.get(texts(message.id)[0], message.context):
            yield f"{texts(message.id)[0]!r} is no longer in the source"


def _fault(message: Message | None, marked: Message, plurals: int) -> str | None:
    if message is None or not all(forms := texts(message.string)):
        return "is not translated"
    if texts(message.id) != texts(marked.id) or _places(message) != _places(marked):
        return "has changed or moved in the source"  # its place says whether browsers get it
    if message.fuzzy:
        return "is fuzzy"
    if message.pluralizable and len(forms) != plurals:
        return f"needs {plurals} plural forms"
    english = texts(marked.id)[-1]
    for index, form in enumerate(forms):
        wanted, given = _markup(english), _markup(form)
        if index < len(forms) - 1:  # a singular may say "one", or leave the number out
            wanted, given = (_without_count(markup) for markup in (wanted, given))
        if wanted != given:
            return f"has other placeholders or tags: {' '.join(sorted(wanted ^ given))}"
        if stray := _signs(form) - _signs(english) - ({"%"} if "%(" not in english else set()):
            return f"has a stray {' '.join(sorted(stray))}"
        if "%" in _signs(form) and _is_in_a_template(marked):
            return "has a % that is not written %%"
    return None


def _markup(text: str) -> set[str]:
    """Returns a text's fields and tags. A noun may be in any of its forms."""
    found = (_FORM.sub("}", part) for part in MARKUP.findall(text))
    return {part for part in found if part != "%%" and not part.startswith("&")}


def _without_count(markup: set[str]) -> set[str]:
    return {part for part in markup if not _COUNT.fullmatch(part)}


def _signs(text: str) -> set[str]:
    """Returns the signs outside the markup that would break a format, a page or an attribute."""
    return set(MARKUP.sub("", text)) & set('{}<>"%')


def _places(message: Message) -> set[str]:
    return {path for path, _ in message.locations}


def _is_in_a_template(message: Message) -> bool:
    return any(path.startswith("templates/") for path in _places(message))
