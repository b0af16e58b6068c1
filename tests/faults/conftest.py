import pytest

from tests import sockets
from tests.nginx import Roles


@pytest.fixture(scope="module")
def shared_roles(django_db_setup):
    with Roles() as roles:
        yield roles
        roles.worker.tasks.open()


@pytest.fixture
def roles(shared_roles, transactional_db):
    """A web, a play and a worker process behind nginx. A traceback in a log fails the test."""
    shared_roles.worker.tasks.open()
    shared_roles.start()
    seen = {site: len(site.output) for site in shared_roles.sites}
    yield shared_roles
    sockets.close_all()
    shared_roles.worker.tasks.close()
    for site, length in seen.items():
        assert "Traceback" not in site.output[length:], site.output[length:]


@pytest.fixture
def site(request, transactional_db):
    """The site as it is usually run: one process, or with `--hosted` one for each role."""
    return request.getfixturevalue("roles" if request.config.option.hosted else "server")
