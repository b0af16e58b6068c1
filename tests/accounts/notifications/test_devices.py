"""Which push subscriptions are taken, and what ends one."""

import datetime as dt

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode as encode

from accounts.models import PushSubscription
from accounts.notifications import devices, push
from freecell_site import environment
from tests.accounts.notifications.steps import device_of, send, tell_of_challenge
from tests.factories import client_of, post
from tests.profiles.test_download import download
from tests.push_service import Browser


def test_only_https_at_a_known_service_is_an_endpoint(settings):
    settings.FREECELL_PUSH_HOSTS = settings.USUAL_PUSH_HOSTS
    known = [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://fcm.googleapis.com:443/wp/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
    ]
    foreign = [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://web.push.apple.com:8443/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://a.fcm.googleapis.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.c\N{CYRILLIC SMALL LETTER O}m/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
    ]
    assert list(filter(push.service_of, known + foreign)) == known


def test_the_setting_is_a_list_of_hosts(monkeypatch):
    monkeypatch.setitem(environment.env.ENVIRON, "HOSTS", "A.example.org:443, .example.net:8443")
    assert environment.hosts("HOSTS") == ["a.example.org", ".example.net:8443"]
    for wrong in ("https://example.org", "example.org,", "*"):
        monkeypatch.setitem(environment.env.ENVIRON, "HOSTS", wrong)
        with pytest.raises(ImproperlyConfigured, match="HOSTS must be host names"):
            environment.hosts("HOSTS")


def test_each_bad_subscription_gets_its_cause(ada):
    client, good = client_of(ada), Browser("https://push.invalid/a").subscription

    def reason(endpoint=good["endpoint"], **keys):
        body = {"endpoint": endpoint, "keys": good["keys"] | keys}
        reply = post(client, "me/push-subscriptions", body)
        assert reply.status_code == 400
        return reply.json()["reason"]

    assert reason("https://example.org/a") == "foreign_endpoint"
    assert reason(good["endpoint"] + "a" * 2000) == "endpoint_too_long"
    assert reason(p256dh="not base64!") == reason(auth="a") == "key_not_base64"
    assert reason(p256dh="") == reason(p256dh=encode(bytes(33))) == "bad_push_key"
    assert reason(p256dh=encode(b"\4" + bytes(range(64)))) == "key_not_on_curve"
    assert reason(auth=encode(bytes(15))) == "bad_push_secret"
    assert not PushSubscription.objects.exists()


def test_a_player_has_ten_devices_and_one_that_has_signed_out_is_not_among_them(ada, service):
    first, *_ = (device_of(ada, service) for _ in range(devices.MOST_DEVICES))
    client, another = client_of(ada), service.new_browser().subscription
    assert (
        post(client, "me/push-subscriptions", another).json()["reason"] == "too_many_subscriptions"
    )
    assert post(first.client, "me/push-subscriptions", first.subscription).json()["id"] == first.id
    Session.objects.filter(pk=first.client.session.session_key).delete()
    assert post(client, "me/push-subscriptions", another).status_code == 201


def test_a_shared_device_gets_nothing_of_the_account_before(ada, ben, root, service):
    device = device_of(ada, service, notify_challenges=True)
    tell_of_challenge(ada, root)
    post(client_of(ben), "me/push-subscriptions", device.subscription)
    send()
    assert (PushSubscription.objects.get().user, service.calls) == (ben, [])


def ban(user, device):
    for user.is_active in (False, True):
        user.save()


def set_password(user, device):
    user.set_password("another one")
    user.save()


def expire(user, device):
    session = Session.objects.filter(pk=device.client.session.session_key)
    session.update(expire_date=timezone.now() - dt.timedelta(seconds=1))


@pytest.mark.parametrize("end", [ban, set_password, expire])
def test_whatever_ends_the_session_ends_its_pushes(ada, ben, service, end):
    device = device_of(ada, service, notify_challenges=True)
    tell_of_challenge(ada, ben)
    ada.refresh_from_db()
    end(ada, device)
    send()
    assert service.calls == []
    devices.forget_lapsed()
    assert not PushSubscription.objects.exists()


def test_signing_out_or_deleting_it_ends_that_device_alone(ada, service):
    leaving, deleted, staying = (device_of(ada, service) for _ in range(3))
    leaving.client.post("/accounts/logout/")
    path = f"/api/v1/me/push-subscriptions/{deleted.id}"
    assert [staying.client.delete(path).status_code for _ in range(2)] == [200, 404]
    devices.forget_lapsed()
    assert PushSubscription.objects.get().pk == staying.id


def test_the_device_that_changes_the_password_keeps_its_pushes(ada, ben, service):
    set_password(ada, None)
    own, other = (device_of(ada, service, notify_challenges=True) for _ in range(2))
    form = {"oldpassword": "another one", "password1": "four cells", "password2": "four cells"}
    assert own.client.post("/accounts/password/change/", form).status_code == 302
    tell_of_challenge(ada, ben)
    send()
    assert (len(own.pushes), other.pushes) == (1, [])


def test_a_new_secret_is_a_new_key_and_ends_the_subscriptions(ada, ben, service, settings):
    device_of(ada, service, notify_challenges=True)
    before = push.public_key()
    assert push.public_key() == before
    settings.SECRET_KEY = "another secret"
    tell_of_challenge(ada, ben)
    send()
    assert (push.public_key() != before, service.calls) == (True, [])


def test_the_download_has_the_devices_without_their_keys(ada, ben, service):
    device = device_of(ada, service, notify_challenges=True, remind_at=9)
    tell_of_challenge(ada, ben)
    kept = download(ada)["account.json"][0]["notifications"]
    assert [row["endpoint"] for row in kept["devices"]] == [device.subscription["endpoint"]]
    assert (kept["reminder"]["ignored"], len(kept["recent"])) == (0, 1)
    assert device.subscription["keys"]["auth"] not in str(kept)
