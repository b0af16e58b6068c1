import pytest

from tests.factories import client_of


@pytest.fixture
def staff(root, set_time):
    set_time("2030-05-01 12:00")
    return client_of(root)
