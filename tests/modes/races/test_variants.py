from games.play.loaded import Play
from modes.races.models import Race
from tests.factories import client_of, do, post


def test_a_room_races_and_rematches_in_its_variant(ada, ben):
    host, guest = client_of(ada), client_of(ben)
    path = f"races/{post(host, 'races', {'variant': '9x2'}).json()['id']}"
    assert post(guest, f"{path}/join").json()["variant"] == "9x2"
    post(guest, f"{path}/ready")
    assert post(guest, f"{path}/variant", {"variant": "8x1"}).json()["reason"] == "not_the_host"
    assert post(host, f"{path}/variant", {"variant": "9x2"}).json()["seats"][1]["ready"]
    changed = post(host, f"{path}/variant", {"variant": "8x1"}).json()
    assert (changed["variant"], changed["seats"][1]["ready"]) == ("8x1", False)

    for client in (host, guest):
        post(client, f"{path}/ready")
    assert post(host, f"{path}/variant", {"variant": "8x4"}).json()["code"] == "race_started"
    for seat in Race.objects.get().seats.all():
        assert str(do(Play.load(seat.game), "resign").history.start.variant) == "8x1"
    assert post(host, f"{path}/rematch").json()["variant"] == "8x1"


def test_only_an_offered_variant_can_be_raced(ada):
    for name in ("8x0", "11x1"):
        assert post(client_of(ada), "races", {"variant": name}).json()["code"] == "bad_variant"
    assert not Race.objects.exists()
