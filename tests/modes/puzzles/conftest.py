import pytest

from tests.factories import client_of
from tests.modes.puzzles import steps


@pytest.fixture
def no_starter_set(db):
    steps.without_the_starter_set()


@pytest.fixture
def finish(no_starter_set):
    return steps.store(steps.FINISH)


@pytest.fixture
def survive(no_starter_set):
    return steps.store(steps.SURVIVE)


@pytest.fixture
def hers(ada):
    return client_of(ada)
