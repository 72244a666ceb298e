import pytest

from games.engine.cards import DECK
from games.matches.models import Match

ME, OPEN, BOT = {"kind": "me"}, {"kind": "open"}, {"kind": "bot"}
BY_SUIT = [DECK[start : start + 13] for start in range(0, 52, 13)]


@pytest.fixture
def ann(api):
    return api.guest()


def test_seats_set_the_players_and_the_clock(ann):
    seats = [BOT, {"kind": "bot", "level": " Easy "}, ME, OPEN, BOT]
    match = ann.post("/matches", {"seats": seats, "preset": "Black-Maria"}).ok(201)
    assert (match["preset"], match["rules"]["players"], match["host_seat"]) == ("black_maria", 5, 2)
    assert [held["bot"] for held in match["seats"]] == ["hard", "easy", None, None, "hard"]
    assert (match["status"], match["hand"], match["turn_seconds"]) == ("waiting", None, 86_400)
    assert match["you"]["cards"] == []


def test_resolved_rules_can_be_sent_back_unchanged(ann):
    house = {"card_points": {"10♦": 0, "jd": -10}, "unpassable": ["hearts", "Q♠"]}
    rules = ann.post("/matches", {"preset": "omnibus", "rules": house}).ok(201)["rules"]
    assert (rules["card_points"]["TD"], rules["card_points"]["JD"], len(rules["unpassable"])) == (
        0,
        -10,
        14,
    )
    assert ann.post("/matches", {"preset": "omnibus", "rules": rules}).ok(201)["rules"] == rules


def test_custom_deals_are_announced_and_have_no_fairness(ann):
    match = ann.post("/matches", {"deals": [BY_SUIT]}).ok(201)
    assert (match["custom_deals"], match["fairness"]) == (True, None)
    assert match["you"]["cards"] == list(BY_SUIT[0])


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"preset": "bridge"}, "preset", "omnibus"),
        ({"presett": "spot"}, "presett", "'preset'"),
        ({"rules": []}, "rules", "Must be an object."),
        ({"rules": {"targt": 5}}, "rules.targt", "'target'"),
        ({"rules": {"target": True}}, "rules.target", "whole number"),
        ({"rules": {"players": 5, "pass_cycle": ["across"]}}, "rules.pass_cycle", "across"),
        ({"rules": {"players": 5}, "seats": [ME, BOT, BOT]}, "rules.players", "3"),
        ({"seats": [ME, BOT]}, "seats", "3 to"),
        ({"seats": 4}, "seats", "Must be a list."),
        ({"seats": [BOT] * 4}, "seats", "exactly one"),
        ({"seats": [ME, ME, BOT]}, "seats", "exactly one"),
        ({"seats": [ME, BOT, "bot"]}, "seats.2", "Must be an object."),
        ({"seats": [ME, BOT, {"kind": "bot", "level": "god"}]}, "seats.2.level", "expert"),
        ({"seats": [ME, BOT, {"kind": "open", "level": "easy"}]}, "seats.2.level", "Only a bot"),
        ({"seats": [ME, BOT, {"kind": "invited"}]}, "seats.2.player", "names a player"),
        ({"seats": [ME, BOT, {"kind": "invited", "player": "no"}]}, "seats.2.player", "no player"),
        ({"turn_seconds": 4}, "turn_seconds", "5"),
        ({"turn_seconds": 1_209_601}, "turn_seconds", "1209600"),
        ({"visibility": "public", "turn_seconds": None}, "turn_seconds", "clock"),
        ({"visibility": "public", "deals": [BY_SUIT]}, "deals", "private"),
        ({"deals": [BY_SUIT, BY_SUIT[:3]]}, "deals.1", "4 hands"),
        ({"deals": [[BY_SUIT[0]] * 4]}, "deals.0", "2C"),
        ({"entropy": "a|b"}, "entropy", "only"),
        ({"entropy": "abc\n"}, "entropy", "only"),
        ({"hints": "yes"}, "hints", "true or false"),
    ],
)
def test_what_cannot_be_played_is_refused_by_field(ann, body, field, cause):
    assert cause in ann.post("/matches", body).invalid(field)
    assert not Match.objects.exists()


def test_nobody_can_have_two_seats(ann):
    ann.post("/matches", {"seats": [ME, BOT, {"kind": "invited", "player": ann.id}]}).invalid(
        "seats"
    )
