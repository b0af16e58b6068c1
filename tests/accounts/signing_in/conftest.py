import datetime as dt

import pytest
from django.test import Client
from django.utils import timezone

from accounts.mail import addresses
from accounts.models import User
from tests.accounts.visits import sign_up


@pytest.fixture
def client(db):
    """A browser on localhost, where passkeys work."""
    return Client(HTTP_HOST="localhost")


@pytest.fixture
def later(time_machine):
    """Moves the time on, by default until a sign-in is no longer recent."""
    return lambda minutes=6: time_machine.move_to(timezone.now() + dt.timedelta(minutes=minutes))


@pytest.fixture
def marian(db):
    """A player with a password and a confirmed address, who is signed in elsewhere."""
    sign_up(Client())
    addresses.replace(user := User.objects.get(username="Marian"), "marian@example.org")
    return user
