"""Reports of the name of a tournament or a match, and which name a verdict resets."""

from games.tournaments.limits import CODE_GUESSES
from tests.kit.tournaments import organise


def test_whoever_holds_the_code_can_report_a_private_tournament(api):
    event, ann = organise(api, "swiss", name="Rude cup"), api.guest()
    body = {"tournament": event.id, "reason": "name"}
    ann.post("/reports", body).refused(404, "not_found")
    ann.post("/reports", body | {"invite_code": "WRONG"}).refused(404, "not_found")
    stray = {"player": event.organiser.id, "reason": "name", "invite_code": event.code}
    ann.post("/reports", stray).invalid("tournament")
    ann.put(f"/me/blocks/{event.organiser.id}").ok(204)
    report = ann.post("/reports", body | {"invite_code": event.code.lower()}).ok(201)
    assert (report["player"], report["tournament"]) == (event.organiser.id, event.id)


def test_reports_are_no_way_to_guess_a_code(api, rate_limits):
    event, ann = organise(api, "swiss"), api.guest()
    body = {"tournament": event.id, "reason": "name", "invite_code": "WRONG"}
    for _ in range(CODE_GUESSES.rate.amount):
        ann.post("/reports", body).refused(404, "not_found")
    ann.post("/reports", body | {"invite_code": event.code}).refused(429, "rate_limited")
