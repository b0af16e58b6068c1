"""Names all the modules that a script imports, so that a browser fetches them in one go."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join

register = template.Library()

_IMPORT = re.compile(r'(?:^import [^;]*?|\bimport\()"(\.[^"]+)"', re.MULTILINE)


@register.simple_tag
@cache
def module_links(entry: str, rel: str = "modulepreload") -> str:
    """Returns a `<link>` for a script, and for each module that it imports, however deeply."""
    names = [entry]
    for name in names:  # grows as it is read
        for relative in _IMPORT.findall(Path(str(finders.find(name))).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in names:
                names.append(imported)
    links = ((rel, static(name)) for name in names)
    return format_html_join("", '<link rel="{}" href="{}">', links)
