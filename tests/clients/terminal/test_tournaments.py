"""What the terminal says of a tournament."""

import re
from uuid import uuid4

from tests.kit.accounts import sign_up
from tests.kit.table_page import advance
from tests.kit.tables import first_legal
from tests.kit.tournaments import organise


def start(service, form, **body):
    olga = sign_up(service.api, uuid4().hex[:20])
    event = organise(service.api, form, organiser=olga, name="[red]Club", hands=1, **body)
    for name in ("Ann", "Bob"):
        event.enter(service.api.guest(name))
    event.post(olga, "start").ok()
    return event


def first_legal_cards(player, match_id):
    def choose():
        move = first_legal(player.get(f"/matches/{match_id}").ok()["you"]["prompt"])
        return " ".join(move.get("cards") or [move["card"]])

    return [choose] * 6  # A pass, and five tricks.


def test_a_swiss_table_gives_no_place_for_absence_and_says_what_follows(service, terminal):
    event = start(service, "swiss", rounds=2, round_every_days=7)
    ann, bob = event.entrants
    match_id = event.wait_for_table(ann, 1)
    bob.post(f"/matches/{match_id}/leave").ok()
    ann.put(f"{event.path}/rounds/2/sit-out").ok()
    shown = terminal(ann, typing=first_legal_cards(ann, match_id))
    assert "[red]Club: round 1 has started." in shown
    assert not re.search(r"Bob.* won\.|Places: .*Bob", shown)
    assert re.search(r"Places: .*\d\. You", shown)
    assert "No place, as absent or put out: Bob" in shown
    assert "Round 2 of [red]Club starts no sooner than" in shown
    assert "You sit that round out." in shown


def test_a_duplicate_hand_has_a_percentage_once_there_is_a_rival(service, terminal):
    event = start(service, "duplicate")
    ann, bob = event.entrants
    advance(bob, event.match_of(bob), lambda match: match["result"])
    shown = terminal(ann, typing=first_legal_cards(ann, event.match_of(ann)))
    assert "Hand 1, against a field of 2" in shown
    assert re.search(r"You: scored .*, 50%", shown)
    assert " won." not in shown
