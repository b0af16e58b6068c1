import gzip
import json
from contextlib import suppress

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusals import Refusal
from games.engine.boards import format_board, write_game
from games.engine.deals import numbered_deal
from games.engine.errors import AmbiguousDialect, UnreadableText
from games.engine.importing import MAX_IMPORT_BYTES, read_game
from games.engine.moves import parse_line
from games.engine.rules import play_line
from games.wire.states import cards
from tests.games.engine.drawing import positions
from tests.reference import DATA, solution
from tests.servers import ROOT

EXPECTED = json.loads((DATA / "imports/expected.json").read_text())
GOOD = [name for name, expected in EXPECTED.items() if "won" in expected]


def sample(name):
    return (DATA / "imports" / name).read_bytes()


@pytest.mark.parametrize("name", GOOD)
def test_each_form_of_import_reaches_its_position(name):
    end = read_game(sample(name)).end
    assert {"won": end.is_won, **cards(end)} == EXPECTED[name]


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - GOOD))
def test_an_error_names_its_cause(name):
    with pytest.raises(UnreadableText, match=EXPECTED[name]["error_names"]):
        read_game(sample(name))


@pytest.mark.parametrize(
    "resave",
    [
        str.lower,
        str.upper,
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", ", "),
        lambda text: f"\x1b[1;32m{text}\x1b[0m",
        lambda text: f"My favourite game\n{text}",
    ],
)
def test_every_form_survives_being_saved_another_way(resave):
    for name in GOOD:
        text = sample(name).decode("utf-8-sig")
        assert read_game(resave(text)).end == read_game(text).end, name


def test_moves_that_end_differently_in_the_two_dialects_ask_which_is_meant():
    text = "#1\n6a 6b"  # uncovers two aces, which the catalogue dialect sends home unwritten
    with pytest.raises(AmbiguousDialect):
        read_game(text)
    assert read_game(text, "explicit").end.cards_home == 0
    assert read_game(f"Dialect: catalogue\n{text}").end.cards_home == 3


def test_a_windows_code_page_reads_in_a_title_and_is_named_elsewhere():
    assert read_game("Zoë's game\n#617\n83".encode("cp1252")).end == read_game("#617\n83").end
    assert read_game("Game\xa0#11\xa0982".encode("cp1252")).deal == 11982
    with pytest.raises(UnreadableText, match="Line 2 is not UTF-8"):
        read_game("#617\n83\xa053".encode("cp1252"))


def test_a_stray_nul_is_named_and_not_taken_for_utf_16():
    with pytest.raises(UnreadableText, match="Line 2"):
        read_game(b"#617\n83 5\x003 6a")


def test_an_import_is_limited_in_size():
    assert read_game("#1".ljust(MAX_IMPORT_BYTES)).deal == 1
    with pytest.raises(UnreadableText, match="256 KiB"):
        read_game("#1".ljust(MAX_IMPORT_BYTES + 1))


@given(st.integers(1, 1000), st.integers(0, 150), st.booleans())
def test_an_export_imports_to_the_same_position(deal, length, numbered):
    start, line = numbered_deal(deal), parse_line(" ".join(solution(deal)[:length]))
    game = read_game(write_game(deal if numbered else None, start, line))
    assert (game.line, game.end) == (line, play_line(start, line))


@given(positions())
def test_an_export_of_any_board_imports(position):
    assert read_game(write_game(None, position, ())).end == position


@st.composite
def mangled_samples(draw):
    data = sample(draw(st.sampled_from(sorted(EXPECTED))))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=4) | st.text("ATK1029CDhsav:#-\n ").map(str.encode))
        data = data[:at] + patch + data[at + draw(st.integers(0, 30)) :]
    return data


@settings(max_examples=600)
@given(st.text() | st.binary() | mangled_samples())
def test_any_text_gives_a_legal_game_or_a_refusal(data):
    with suppress(Refusal):
        game = read_game(data)
        assert play_line(game.start, game.line) == game.end
        assert game.end.cards_home + sum(map(len, game.end.columns)) == 48 + game.end.empty_cells


@pytest.mark.parametrize(
    "data",
    [
        (ROOT / "static/img/icon-192.png").read_bytes(),
        gzip.compress(b"#617\n83 53"),
        rb"{\rtf1\ansi #617\par 4a 2b\par}",
        b"#617\n\x01\x02\x7f",
        b"\x07\x08 game 617",
        "Dialect: \x00".encode("utf-16"),
    ],
    ids=["picture", "archive", "document", "among moves", "in the heading", "as the dialect"],
)
def test_a_file_that_is_not_text_is_called_that_and_never_quoted(data):
    with pytest.raises(UnreadableText, match="bytes that are not text") as refused:
        read_game(data)
    assert "\\" not in json.dumps(refused.value.as_json())


def test_a_card_is_named_in_the_readers_language_but_not_in_the_fields():
    text = format_board(numbered_deal(617)).replace("AH", "AS")
    with translation.override("el-xa"), pytest.raises(UnreadableText) as caught:
        read_game(text)
    assert "AH (the Ace of hearts) missing" in str(caught.value)
    with translation.override("el-xa"):
        told = caught.value.as_json()
    assert told["fields"] == {
        "repeated": "AS (the Ace of spades)",
        "missing": "AH (the Ace of hearts)",
    }
    assert "hearts" not in told["message"]
