"""Staff with only some permissions, as docs/staff.md names them, and a walk through their pages."""

import html
import re
from urllib.parse import urljoin, urlsplit

from django.contrib.auth.models import Permission

from tests.factories import client_of, make_user
from tests.servers import ROOT

MANUAL = (ROOT / "docs/staff.md").read_text()
# The manual says which to take, where several tables have one name.
_APP_OF = {"invitation": "accounts", "attempt": "clubs"}


def section(heading):
    return re.search(rf"^#+ {heading}\n(.*?)^#", MANUAL, re.M | re.S)[1]


def names_in(text):
    return re.findall(r"`(Can .*?)`", text)


def permission(name):
    found = Permission.objects.filter(name=name)
    app = _APP_OF.get(name.split()[-1])
    return found.get(content_type__app_label=app) if app else found.get()


def staff_with(*names, username="clerk"):
    user = make_user(username, is_staff=True)
    user.user_permissions.set(map(permission, names))
    return user


def links_in(page):
    """Each link's text and address."""
    found = re.findall(r'<a [^>]*?href="([^"#]+)"[^>]*>(.*?)</a>', page.text, re.S)
    here = page.request["PATH_INFO"]
    return [(text.strip(), urljoin(here, html.unescape(url))) for url, text in found]


def follow(page, text):
    reply = page.client.get(dict(links_in(page))[text], follow=True)
    assert reply.status_code == 200
    return reply


def dead_links(user):
    """Follows the links from the overview on, but for those that only sort or filter a list."""
    client, dead = client_of(user), []
    waiting, seen = [("/admin/", "")], {"/admin/"}
    while waiting:
        url, source = waiting.pop()
        page = client.get(url, follow=True)
        here = page.request["PATH_INFO"]
        if page.status_code != 200 or "Perhaps it was deleted" in page.text or "login" in here:
            dead.append(f"{url}, on {source}")
        elif here.startswith("/admin/"):
            for _, link in links_in(page):
                link = re.sub(r"\?_changelist_filters=.*", "", link)
                if link not in seen and urlsplit(link).path != here:
                    seen.add(link)
                    waiting.append((link, url))
    return dead
