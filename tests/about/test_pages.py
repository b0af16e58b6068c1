"""The pages and the announcement that staff write."""

import datetime as dt
import html
import re

import pytest
from django.utils import timezone

from about.models import Announcement, Page
from tests.factories import client_of

pytestmark = pytest.mark.django_db

PATHS = ["/about/", "/privacy/", "/terms/"]
MARKUP = "<script>alert(1)</script> {{ user }}"


def edit(root, slug, text=None):
    """Saves a page's form, with the text that it shows unless another is given."""
    staff, path = client_of(root), f"/admin/about/page/{slug}/change/"
    staff.get("/admin/about/page/")
    shown = html.unescape(re.search("(?s)<textarea.*?>\n(.*)</textarea>", staff.get(path).text)[1])
    return staff.post(path, {"own_text": shown.replace("\n", "\r\n") if text is None else text})


def test_every_page_links_to_them_and_their_own_links_work(client):
    home = client.get("/").text
    for path in PATHS:
        assert f'href="{path}"' in home
        article = client.get(path).text.partition("<article")[2].partition("</article>")[0]
        links = re.findall('href="([^"#]+)', article)
        assert {client.get(link, follow=True).status_code for link in links} == {200}


def test_the_hosts_name_and_contact_are_on_each(client, root):
    assert "have not yet said who they are" in client.get("/about/").text
    staff = client_of(root)
    path = staff.get("/admin/about/host/").url
    for name in ("First", "Ann & Co"):
        staff.post(path, {"name": name, "contact": f"ann@example.org\n{MARKUP}"})
    for page in (client.get(path).text for path in PATHS):
        assert all(part in page for part in ("Ann &amp; Co", "mailto:ann@", "&lt;script&gt;"))


def test_staffs_text_is_markdown_and_nothing_more(client, root):
    edit(root, "terms", f"## Be kind\n{MARKUP} [a](javascript:alert(1)) ![b](https://example.org)")
    page = client.get("/terms/").text.partition("<article")[2].partition("</article>")[0]
    assert all(part in page for part in ("<h2>Be kind</h2>", "&lt;script&gt;", "{{ user }}"))
    assert not any(part in page for part in ("<script", '"javascript:', "<img"))
    assert "at most 50000" in edit(root, "terms", "x" * 50_001).text
    edit(root, "terms", "")
    assert "Play fairly" in client.get("/terms/").text


def test_the_softwares_text_follows_the_settings_until_it_is_changed(client, root, settings):
    assert edit(root, "privacy").status_code == 302
    assert (
        Page.objects.get(pk="privacy").own_text,
        "mail service" in client.get(PATHS[1]).text,
    ) == ("", True)
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [{"name": "The Library"}]}}
    page = client.get("/privacy/").text
    assert ("mail service" in page, "The Library" in page) == (False, True)


def test_the_newest_announcement_shows_until_its_end(client, root, time_machine):
    now = timezone.now()
    Announcement.objects.create(text="For a week", ends_at=now + dt.timedelta(days=7))
    Announcement.objects.create(text=MARKUP, ends_at=now + dt.timedelta(days=1))
    for days, shown in [(0, ["&lt;script&gt;"]), (2, ["For a week"]), (8, [])]:
        time_machine.move_to(now + dt.timedelta(days=days))
        page = client.get("/help/").text
        assert [text for text in ("&lt;script&gt;", "For a week") if text in page] == shown
    form = {"text": "Too late", "ends_at_0": f"{now:%F}", "ends_at_1": "00:00"}
    assert "has passed" in client_of(root).post("/admin/about/announcement/add/", form).text
