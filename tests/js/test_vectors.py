from tests.js import vectors


def test_the_committed_vectors_are_what_the_engine_says():
    assert vectors.VECTORS.read_text() == vectors.render(), "Run: python -m tests.js.vectors"
