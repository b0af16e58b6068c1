import ssl

import pytest

from accounts.notifications import push
from core import jobs
from tests.push_service import PushService, make_certificate


@pytest.fixture
def services(db, settings, monkeypatch, tmp_path):
    """Two push services, which are the only ones that the site knows."""
    certificate = make_certificate(tmp_path / "push.pem")
    monkeypatch.setattr(push, "tls_context", lambda: ssl.create_default_context(cafile=certificate))
    monkeypatch.setattr(jobs, "tasks", dict(jobs.tasks))
    with PushService(certificate) as one, PushService(certificate) as other:
        settings.FREECELL_PUSH_HOSTS = [one.host, other.host]
        yield one, other


@pytest.fixture
def service(services):
    return services[0]
