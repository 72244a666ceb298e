"""Which formats take `hands_at_once`."""

from collections import Counter

from games.tournaments.swiss.places import half_points
from tests.kit.tables import Seated
from tests.kit.tournaments import (
    SHORT,
    account,
    advance,
    check_log,
    daily,
    describe,
    organise,
    people_at,
)

SETS = SHORT | {"hands_at_once": 3}


def table_of(event, client):
    """A full table's match, with its people in seat order."""
    (table,) = (each for each in event.tables() if client.id in people_at(each))
    by_id = {entrant.id: entrant for entrant in event.entrants}
    return Seated(table["match"], [by_id[player] for player in people_at(table)])


def test_a_swiss_of_sets_counts_every_hand_in_its_standings(api):
    event = organise(
        api, "swiss", entrants=4, rounds=2, hands=3, rules=SETS | {"target": 1}
    ).start()
    points, card_points = Counter(), Counter()
    for _ in range(2):
        table = table_of(event, event[0])
        assert table.view()["you"]["waiting"] == [1, 2, 3]
        match = table.play_until()
        assert (match["status"], len(match["scores"])) == ("finished", 3)
        totals = [seat["total"] for seat in match["seats"]]
        for client, total, halves in zip(
            table.people, totals, half_points(totals, ()), strict=True
        ):
            points[client.id] += halves / 2
            card_points[client.id] += total
        advance()

    assert (event.view()["status"], event.scores()) == ("finished", points)
    for line in event.standings():
        assert line["points_per_hand"] == round(card_points[line["player"]["id"]] / 6, 2)
    assert "Tournaments checked: 1." in check_log()


def test_a_set_that_everyone_deserts_does_not_hold_up_its_round(api):
    event = organise(api, "swiss", entrants=4, rounds=2, hands=3, rules=SETS).start()
    table = table_of(event, event[0])
    for seat in range(4):
        table.answer(seat)
    for seat in range(4):
        table.post(seat, "leave").ok()
    advance()

    assert event.view()["round"] == 2
    assert [(line["score"], line["played"]) for line in event.standings()] == [(0, 1)] * 4
    check_log()


def test_a_duplicate_refuses_a_set(api):
    organiser = account(api)
    organiser.post("/tournaments", describe("duplicate", rules=SETS)).invalid("rules.hands_at_once")
    organiser.post("/tournaments", describe("duplicate", rules={"hands_at_once": 1})).ok(201)


def test_the_daily_deal_is_not_played_as_a_set(api):
    event = daily(client := api.guest())
    event.post(client, "play", {"hands_at_once": 4}).invalid("hands_at_once")
    assert len(event.post(client, "play").ok()["open_hands"]) == 1
