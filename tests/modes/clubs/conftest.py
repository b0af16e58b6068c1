import pytest

from modes.clubs.events.scheduling import unschedule
from modes.clubs.models import Event, Repeat
from tests.factories import make_user
from tests.modes.clubs.steps import make_club


@pytest.fixture
def wednesday(db, set_time):
    """Noon, on a site with no event. The other tests' server may have begun its weekly one."""
    unschedule(Event.objects.all())
    Repeat.objects.all().delete()
    set_time("2030-05-01 12:00")


@pytest.fixture
def cat(db):
    return make_user("cat")


@pytest.fixture
def club(wednesday, ada, ben, cat):
    """Ada organises it."""
    return make_club(ada, ben, cat)
