"""A set is rated as the same hands are when they are played one after another."""

import pytest

from games.matches.models import Match
from games.ratings.models import Encounter, Performance
from tests.kit.rated import annul, desert, members, play_out, profile
from tests.kit.tables import Seated


def rated(api, hands, at_once, secret="ab" * 32):
    """A started match of newcomers. Its `secret` fixes the deals."""
    wish = {"rated": True, "preset": "no_pass", "max_hands": hands, "hands_at_once": at_once}
    first, *others = clients = members(api)
    Match.objects.filter(pk=first.post("/quick-match", wish).ok()["id"]).update(secret=secret)
    match = [client.post("/quick-match", wish).ok() for client in others][-1]
    by_id = {client.id: client for client in clients}
    return Seated(match["id"], [by_id[seat["player"]["id"]] for seat in match["seats"]])


def changes(table):
    return [seat["rating_change"] for seat in table.view()["seats"]]


def encounters(table):
    seats = {client.id: seat for seat, client in enumerate(table.people)}
    return {
        frozenset((seats[row.pair.first_id], seats[row.pair.second_id])): (row.given, row.expected)
        for row in Encounter.objects.filter(match=table.id)
    }


def test_interleaved_hands_give_the_same_ratings_statistics_and_signs(api):
    in_turn, at_once = rated(api, 4, at_once=1), rated(api, 4, at_once=4)
    assert play_out(at_once)["scores"] == play_out(in_turn)["scores"]
    order = [event["hand"] for event in at_once.events(type="card_played")]
    assert order != sorted(order)

    assert changes(at_once) == changes(in_turn) != [0] * 4
    statistics = [
        [profile(client)["statistics"] for client in t.people] for t in (at_once, in_turn)
    ]
    assert statistics[0] == statistics[1]
    assert encounters(at_once) == encounters(in_turn)
    assert any(given for given, _ in encounters(at_once).values())
    assert [profile(client)["ratings"][0]["matches"] for client in at_once.people] == [1] * 4

    annul(at_once)
    assert changes(at_once) == [None] * 4


@pytest.mark.parametrize("hands", [4, 12])
def test_deserting_a_set_costs_its_agreed_length_though_no_hand_is_scored(api, hands):
    in_turn, at_once = rated(api, hands, at_once=1), rated(api, hands, at_once=hands)
    for table in (in_turn, at_once):
        desert(table)

    assert changes(at_once) == changes(in_turn)
    assert max(changes(at_once)) < 0
    assert set(Performance.objects.values_list("hands", "points")) == {(0, 0)}
