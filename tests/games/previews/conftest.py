import pytest

from games.previews import serving


@pytest.fixture(autouse=True)
def nothing_drawn_yet(monkeypatch):
    monkeypatch.setattr(serving, "drawing_limit", serving.DrawingLimit())
