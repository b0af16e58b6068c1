"""Drawing, and what keeps it from costing much."""

import subprocess
import sys
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image, ImageChops

from games.engine.cards import DECK
from games.engine.deals import numbered_deal
from games.engine.position import Position
from games.engine.variants import EVERY_VARIANT
from games.models import Layout
from games.previews import cards, drawing, letters, paints, serving
from games.previews.preview import Figure, Picture, drawable
from tests.servers import ROOT


def drawn(**fields):
    picture = Picture(**{"eyebrow": "", "heading": "", **fields})
    return Image.open(BytesIO(drawing.png(picture))).convert("RGB")


def changed_box(one, other):
    """Beyond what a different palette changes."""
    return (
        ImageChops.difference(one, other).convert("L").point(lambda number: number > 24).getbbox()
    )


@pytest.fixture
def drawings(db, monkeypatch):
    made = []
    monkeypatch.setattr(drawing, "png", lambda picture: made.append(picture) or b"png")
    return made


def test_the_sites_own_picture_is_a_png_that_every_chat_takes(client):
    reply = client.get("/preview.png")
    image = Image.open(BytesIO(reply.content))
    assert (reply["Content-Type"], image.format, image.size) == ("image/png", "PNG", (1200, 630))
    assert len(reply.content) < 100_000
    assert not reply.cookies


@pytest.mark.parametrize(
    "name", ["W" * 100, "Wide " * 20, "Ж" * 30 + " against " + "m" * 30, "i", "東" * 60]
)
def test_no_name_reaches_the_cards_or_an_edge(name, settings):
    blank = drawn()
    settings.FREECELL_NAME = name
    image = drawn(eyebrow=name, heading=name, figures=(Figure("59:59.9", name),) * 2)
    left, top, right, bottom = changed_box(blank, image)
    assert (left > 40, top > 30, right < cards.LEFT - 24, bottom < 600) == (True,) * 4


def test_every_variant_and_the_longest_column_stay_on_their_felt():
    tall = Position((DECK, *[()] * 7))
    for position in [tall, *(numbered_deal(1, variant) for variant in EVERY_VARIANT)]:
        canvas = Image.new("RGB", (1200, 630))
        cards.draw_position(canvas, position)
        left, top, right, bottom = canvas.getbbox()
        assert (left, top) >= (cards.LEFT, cards.TOP)
        assert (right <= cards.LEFT + cards.WIDTH, bottom <= cards.TOP + cards.HEIGHT) == (1, 1)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Клуб Ελλάδα Hà Nội", "Клуб Ελλάδα Hà Nội"),
        ("Cafe\u0301", "Café"),
        ("🃏 Jokers 🃏 ♠\ufe0f", "Jokers ♠"),
        ("Team 東京 ｶｰﾄﾞ 서울", "Team 東京 カード 서울"),
        ("Team 东京", "instead"),
        ("نادي", "instead"),
        ("🃏", "instead"),
    ],
)
def test_a_name_is_drawn_with_all_its_letters_or_not_at_all(name, shown):
    assert drawable(name, "instead") == shown


@pytest.mark.parametrize("face", [paints.DISPLAY, paints.TEXT])
def test_the_fonts_have_every_letter_that_is_let_through(face):
    writable = "".join(filter(letters.is_writable, map(chr, range(0x10000))))
    assert len(writable) > 10_000
    for run, font in paints.Lettering(face, 20).runs(writable):
        missing = bytes(font.getmask("ก"))
        assert not [char for char in run if bytes(font.getmask(char)) == missing and char.strip()]


def test_what_the_fonts_lack_is_never_drawn_as_boxes():
    assert letters.legible("ada contre नमस्ते 🃏\u202f!") == "ada contre … \xa0!"
    assert drawn(heading="ada against نور") == drawn(heading="ada against …")


def test_japanese_is_wrapped_between_phrases():
    lines = drawing._wrapped("田中さんとフリーセルで遊ぼう。", paints.Lettering(paints.DISPLAY, 88))
    assert lines == ["田中さんと", "フリーセルで", "遊ぼう。"]


def test_the_colours_are_the_style_sheets():
    sheets = "".join(
        (ROOT / f"static/css/{sheet}.css").read_text() for sheet in ("base/tokens", "table/board")
    )
    colours = {
        colour for name, colour in vars(paints).items() if name.isupper() and colour.startswith("#")
    }
    assert {colour for colour in colours if colour not in sheets} == {paints.CARD_THREAD}  # a blend


def test_a_picture_is_drawn_once_and_its_address_adds_nothing(drawings, client):
    first = client.get("/deals/1/preview.png")
    for address in ("/deals/1/preview.png?v=Hello&heading=Hello", "/deals/1/solution/preview.png"):
        assert client.get(address)["ETag"] == first["ETag"]
    again = client.get("/deals/1/preview.png", headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, again["Cache-Control"], len(drawings)) == (304, "no-cache", 1)
    assert not Layout.objects.exists()


def test_words_in_an_address_get_the_sites_own_picture_or_none(drawings, client):
    plain = client.get("/preview.png")["ETag"]
    for page in ("deals/Hello", "daily/Hello", "games/Hello", "duels/Hello", "streak/Hello"):
        assert client.get(f"/{page}/preview.png")["ETag"] == plain
    assert client.get("/deals/1/preview.png?variant=Hello%00")["ETag"] == plain
    for page in ("Hello", "import", "deals/1/preview.png"):
        assert client.get(f"/{page}/preview.png").status_code == 404


def test_new_pictures_are_limited_for_an_address_and_for_all(
    drawings, fresh_allowances, monkeypatch
):
    monkeypatch.setattr(serving.DrawingLimit, "RATE", 0)
    monkeypatch.setattr(serving.DrawingLimit, "BURST", 61)
    monkeypatch.setattr(serving, "drawing_limit", serving.DrawingLimit())

    def status(deal, address):
        return Client(REMOTE_ADDR=address).get(f"/deals/{deal}/preview.png").status_code

    assert [status(deal, "192.0.2.1") for deal in range(1, 62)] == [200] * 60 + [429]
    assert [status(deal, "192.0.2.2") for deal in (61, 62, 1)] == [200, 503, 200]


def test_a_process_starts_without_pillow():
    code = "import sys, django; django.setup(); import freecell_site.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert ("games.previews.serving" in loaded, "PIL" in loaded) == (True, False)
