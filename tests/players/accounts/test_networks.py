"""What is kept of where a player calls from."""

from players.models import Player
from players.networks import KEPT_FOR, NOTED_EVERY
from tests.kit.worker import run_task


def network_of(client, address):
    return client.at(address).get("/me/export").ok()["network"]


def test_a_network_is_an_address_or_a_64_and_is_kept_as_a_hash(api):
    addresses = ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
    seen = [network_of(api.at(address).guest(), address) for address in addresses]
    assert [seen.index(network) for network in seen] == [0, 0, 2, 2, 4]
    assert "192.0.2" not in str(list(Player.objects.values()))


def test_it_follows_a_player_within_the_hour(api, clock):
    ann = api.at("192.0.2.1").guest()
    school = network_of(ann, "192.0.2.1")
    assert network_of(ann, "192.0.2.2") == school
    clock.jump(seconds=NOTED_EVERY.total_seconds())
    assert network_of(ann, "192.0.2.2") != school


def test_it_is_forgotten_after_a_day_away_and_at_deletion(api, clock):
    _away, deleted, playing = api.guest(), api.guest(), api.guest()
    clock.jump(seconds=KEPT_FOR.total_seconds() + 1)
    deleted.delete("/me").ok(204)
    playing.get("/me").ok()
    run_task("upkeep.prune_players")
    known = Player.objects.exclude(network="", network_noted_at=None)
    assert [player.pk for player in known] == [playing.id]
