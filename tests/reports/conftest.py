import pytest

from tests.factories import make_user
from tests.staff.steps import names_in, section, staff_with


@pytest.fixture
def cy(db):
    return make_user("cy")


@pytest.fixture
def mod(db):
    """Someone with the permissions of the Moderators group."""
    return staff_with(*names_in(section("Moderators")), username="mod")
