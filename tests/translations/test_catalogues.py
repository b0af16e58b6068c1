"""The catalogues are whole, and the check that says so can fail."""

import gettext
import json
from pathlib import Path

import pytest
from babel.messages import Catalog

from translations import __main__ as command
from translations import checking, compiling, extracting

CARD = "{card:The} is home."
LINK = 'Ask <a href="%(url)s">%(name)s</a>.'
MOVES = ("{count} move by {name}", "{count} moves by {name}")


def test_no_message_is_missing_stale_fuzzy_or_broken():
    assert command.faults() == []


def catalogue_of(message, string=None, *, locale="de", place="templates/a.html", **more):
    catalogue = Catalog(locale)
    catalogue.add(message, string, [(place, None)], **more)
    return catalogue


@pytest.mark.parametrize(
    ("message", "string", "fault"),
    [
        (CARD, "Du hast {card:accusative} abgelegt.", None),
        (MOVES, ("Ein Zug von {name}", "{count} Züge von {name}"), None),
        (CARD, "", "is not translated"),
        (MOVES, ("Ein Zug von {name}", ""), "is not translated"),
        (CARD, "{karte} ist abgelegt.", "other placeholders"),
        (CARD, "{card:ablative} ist abgelegt.", "other placeholders"),
        (MOVES, ("Ein Zug von {name}", "Züge von {name}"), "other placeholders"),
        (LINK, "Frag %(name)s.", "other placeholders or tags"),
        (CARD, '"{card}" ist abgelegt.', 'a stray "'),
        (CARD, "{card} ist {abgelegt.", "a stray {"),
        ("All of it", "100 %", "not written %%"),
    ],
)
def test_what_is_wrong_with_a_translation(message, string, fault):
    found = list(checking.faults(catalogue_of(message, string), catalogue_of(message)))
    assert [fault in line for line in found] == ([True] if fault else [])


def test_a_fuzzy_a_stale_and_a_moved_message_are_faults():
    def fault(catalogue):
        return " / ".join(checking.faults(catalogue, catalogue_of("Undo")))

    assert fault(catalogue_of("Undo", "Zurück", flags=["fuzzy"])) == "'Undo' is fuzzy"
    assert "'Redo' is no longer in the source" in fault(catalogue_of("Redo", "Vor"))
    assert "moved" in fault(catalogue_of("Undo", "Zurück", place="static/js/a.js"))


def test_a_new_language_needs_only_its_file(tmp_path, monkeypatch):
    (tmp_path / "static/js").mkdir(parents=True)
    monkeypatch.setattr(compiling, "FOLDER", tmp_path)
    monkeypatch.setattr(compiling, "ROOT", tmp_path)
    monkeypatch.setattr(command, "_PATHS", [path := tmp_path / "pl.po"])
    monkeypatch.setattr(extracting, "WORDINGS", tmp_path / "wordings.js")
    template = catalogue_of(MOVES, locale=None, place="static/js/a.js")
    template.add("Undo", locations=[("templates/a.html", None)])
    monkeypatch.setattr(extracting, "template", lambda: template)

    command.update()
    assert len(command.faults()) == 2
    text = path.read_text().replace('"Undo"\nmsgstr ""', '"Undo"\nmsgstr "Cofnij"')
    for index, word in enumerate(["ruch", "ruchy", "ruchów"]):
        text = text.replace(f'[{index}] ""', f'[{index}] "{{name}}: {{count}} {word}"')
    path.write_text(text)
    command.update()

    assert command.faults() == []
    served = gettext.translation("django", tmp_path / "freecell_site/locale", ["pl"])
    assert served.gettext("Undo") == "Cofnij"
    assert served.ngettext(*MOVES, 22).endswith("ruchy")
    (forms,) = in_browser(tmp_path, "pl").values()  # which does not get the template's message
    assert [forms[name].split()[-1] for name in ("one", "few", "many")] == [
        "ruch",
        "ruchy",
        "ruchów",
    ]
    assert in_browser(tmp_path, "el-xa")[MOVES[0]]["other"] == "{count} ɱöṽéššš ƀýý {name}"


def in_browser(root: Path, language):
    script = (root / f"static/js/messages/{language}.js").read_text()
    return json.loads(script.partition("=")[2].rstrip(";\n"))


@pytest.mark.parametrize("call", ['gettext("A {b}", { b: gettext("B") })', "gettext(name)"])
def test_a_message_that_a_script_hides_is_refused(tmp_path, monkeypatch, call):
    (script := tmp_path / "a.js").write_text(f"show({call});")
    monkeypatch.setattr(extracting, "ROOT", tmp_path)
    monkeypatch.setattr(extracting, "_sources", lambda: [script])
    with pytest.raises(extracting.Unreadable, match=r"a\.js"):
        extracting.template()
