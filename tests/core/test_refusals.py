"""Every refusal is a code with fields, and is worded where it is defined."""

import ast
import importlib
import pickle
from string import Formatter

from core.refusals import Refusal
from games.engine.errors import CellTaken
from tests.factories import post
from tests.source import module_name, source_files


def made_refusals():
    """Each place that makes one: where it is, the class, and the call if it has arguments."""
    for path in source_files():
        module = importlib.import_module(module_name(path))
        for node in ast.walk(ast.parse(path.read_text())):
            made = node.exc if isinstance(node, ast.Raise) else node
            if isinstance(made, ast.Call) or (made and made is not node):
                kind = _resolve(getattr(made, "func", made), module)
                if isinstance(kind, type) and issubclass(kind, Refusal):
                    yield f"{path}:{node.lineno}", kind, made


def _resolve(node, module):
    if isinstance(node, ast.Attribute):
        owner = _resolve(node.value, module)
        return vars(owner).get(node.attr) if isinstance(owner, type(module)) else None
    return vars(module).get(node.id) if isinstance(node, ast.Name) else None


def test_each_is_given_the_fields_of_its_sentence_and_no_words():
    found = list(made_refusals())
    assert len(found) > 80
    for place, kind, call in found:
        needed = {name for _, name, _, _ in Formatter().parse(kind.wording) if name}
        assert kind.wording.endswith((".", "{why}")), place
        assert not getattr(call, "args", None), place
        assert {keyword.arg for keyword in getattr(call, "keywords", ())} == needed, place


def test_it_crosses_from_a_worker_whole():
    copy = pickle.loads(pickle.dumps(CellTaken(pile="a")))
    assert (str(copy), copy.fields) == ("Free cell a is taken.", {"pile": "a"})


def test_the_api_gives_the_code_the_reason_the_fields_and_the_sentence(db, client):
    assert post(client, "games", {"daily": "{date}"}).json() == {
        "code": "not_found",
        "reason": "not_a_date",
        "fields": {"text": "{date}"},
        "message": "'{date}' is not a date. Write it as YYYY-MM-DD.",
    }
