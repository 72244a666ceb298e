"""Null means "not given", as generated clients send it, unless it has a meaning of its own."""

import pytest

from tests.kit import contract
from tests.kit.tables import seat

NIGHT = {"start": "22:00", "end": "07:00"}
SCHEMAS = contract.document()["components"]["schemas"]


def unset(name, **given):
    """What Dart's generated client sends: every field, with null for those that were not set."""
    return dict.fromkeys(SCHEMAS[name]["properties"]) | given


def test_a_guest_and_a_match_take_their_defaults(api):
    guest = api.signed_in(**api.post("/guests", unset("GuestRequest")).ok(201))
    seats = [unset("NewSeatRequest", kind=kind) for kind in ("me", "open", "bot", "bot")]
    body = unset("NewMatchRequest", seats=seats, rules=unset("HouseRulesRequest", max_hands=1))
    match = guest.post("/matches", body).ok(201)
    assert (match["rules"]["max_hands"], match["rules"]["target"]) == (1, 100)
    assert (match["preset"], match["turn_seconds"]) == ("black_lady", 86_400)


def test_a_move_may_hold_the_other_moves_fields_as_null(api):
    table = seat(api)
    legal = table[0].get(f"/matches/{table.id}").ok()["you"]["prompt"]["legal"]
    move = unset("PlayMoveRequest") | unset("PassMoveRequest", type="pass", cards=legal[:3])
    assert table[0].post(f"/matches/{table.id}/moves", move).ok()["you"]["passed"] == legal[:3]


def test_a_change_clears_nothing_that_it_does_not_name(api):
    ann = api.guest()
    before = ann.patch("/me", {"quiet_hours": NIGHT, "notifications": {"muted": ["message"]}}).ok()
    choices = unset("NotificationChoicesRequest")
    body = unset("PatchedProfileRequest", display_name="Ann", notifications=choices)
    assert ann.patch("/me", body).ok() == before | {"display_name": "Ann"}


@pytest.mark.parametrize("body", [{"quiet_hours": None}, {"clear": ["quiet_hours"]}])
def test_null_alone_or_clear_removes_a_value(api, body):
    ann = api.guest()
    ann.patch("/me", {"quiet_hours": NIGHT}).ok()
    assert ann.patch("/me", body).ok()["quiet_hours"] is None


@pytest.mark.parametrize("body", [{"turn_seconds": None}, {"clear": ["turn_seconds"]}])
def test_null_alone_or_clear_asks_for_no_clock(api, body):
    seats = [{"kind": "me"}, *[{"kind": "open"}] * 3]
    assert api.guest().post("/matches", body | {"seats": seats}).ok(201)["turn_seconds"] is None


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"clear": ["display_name"]}, "clear.0", "Must be one of"),
        ({"clear": "email"}, "clear", "list"),
        ({"clear": ["quiet_hours"], "quiet_hours": NIGHT}, "quiet_hours", "both"),
        ({"quiet_hour": None}, "quiet_hour", "'quiet_hours'"),
        ({"quiet_hours": {"start": None, "end": "07:00"}}, "quiet_hours.start", "null"),
    ],
)
def test_mistakes_are_named(api, body, field, cause):
    assert cause in api.guest().patch("/me", body).invalid(field)


def test_no_other_request_gives_null_a_meaning():
    """Where null differs from leaving a field out, the serializer must be an `inputs.Clearable`."""
    same_as_absent = {"bots_after_seconds", "expirationTime", "match", "message", "turn", "types"}
    same_as_absent |= {"hand", "trick"}
    for name, schema in SCHEMAS.items():
        fields = schema.get("properties", {})
        if name.endswith("Request") and name != "SignUpRequest" and "clear" not in fields:
            assert {one for one in fields if "'null'" in str(fields[one])} <= same_as_absent, name
