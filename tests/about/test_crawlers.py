"""Crawlers get a bounded set of pages, each of which says what it is."""

import re

import pytest

from games.models import Game, Layout

pytestmark = pytest.mark.django_db


def rules(client):
    """Returns the lines of robots.txt that are for any crawler."""
    return (
        client.get("/robots.txt").text.partition("User-agent: *\n")[2].split("\n\n")[0].splitlines()
    )


def mapped(client):
    return re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)


def head(client, path):
    page = client.get(path).text
    return re.search("<title>(.*) · ", page)[1], re.search('"description".*content="(.*)"', page)[1]


def test_they_may_read_the_sitemaps_pages_and_no_others(client):
    paths = mapped(client)
    assert ("/deals/617/" in paths, len(paths) < 1100) == (True, True)
    others = ["Allow: /sitemap.xml$", "Allow: /static/", "Disallow: /"]
    assert rules(client) == [*(f"Allow: {path}$" for path in paths), *others]


def test_each_has_its_own_title_and_reading_it_starts_nothing(client):
    paths = [path for path in mapped(client) if not re.fullmatch(r"/deals/\d{2,3}/", path)]
    assert len({head(client, path)[0] for path in paths}) == len(paths)
    assert (Game.objects.count(), Layout.objects.exclude(number=None).count()) == (0, 0)


def test_a_deal_is_described_as_a_search_would_ask(client):
    assert head(client, "/deals/617/")[0] == "FreeCell deal 617: solution and par"
    Layout.objects.filter(pk=Layout.objects.numbered(617).pk).update(par=74)
    Layout.objects.filter(pk=Layout.objects.numbered(11982).pk).update(verdict="lost")
    assert "won in 74 moves" in head(client, "/deals/617/")[1]
    assert head(client, "/deals/11982/")[0] == "FreeCell deal 11982: it cannot be won"


def test_a_site_that_is_by_invitation_has_none_but_chats_still_preview(client, settings):
    settings.FREECELL_SIGN_UP = "invite"
    assert (rules(client), mapped(client)) == (["Disallow: /"], [])
    assert "Twitterbot" in client.get("/robots.txt").text
    assert '"robots" content="noindex' in client.get("/").text
