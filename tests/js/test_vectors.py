import re

from core.refusals import NotAllowed
from games.engine import errors
from tests.js import vectors


def test_the_committed_vectors_are_what_the_engine_says():
    for name, text in vectors.render().items():
        assert (vectors.FOLDER / name).read_text() == text, "Run: python -m tests.js.vectors"


def test_the_vectors_reach_every_refusal_of_the_rules():
    names = ("positions.jsonl", "games.jsonl")
    text = "".join((vectors.FOLDER / name).read_text() for name in names)
    of_the_rules = {
        kind().reason
        for kind in vars(errors).values()
        if isinstance(kind, type)
        and issubclass(kind, errors.IllegalMove | NotAllowed)
        and kind.wording
    }
    assert set(re.findall(r"(\w+): {\\?[\"}]", text)) == of_the_rules
