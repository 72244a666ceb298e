"""What an invite code shows, and what a block does to a tournament."""

import pytest

from games.tournaments import limits
from games.tournaments.models import Tournament
from games.tournaments.swiss import rounds
from tests.kit.tournaments import account, advance, check_log, organise, people_at


@pytest.mark.parametrize("why", ["finished", "cancelled", "last round", "full", "blocked"])
def test_a_code_previews_only_a_tournament_that_can_be_joined(api, monkeypatch, why):
    form = {"format": "swiss", "rounds": 1} if why == "last round" else {"format": "duplicate"}
    event, ann = organise(api, form.pop("format"), entrants=1, **form), api.guest()
    event.get("", ann, invite_code=event.code).ok()
    {
        "finished": lambda: event.start().act("finish"),
        "cancelled": lambda: event.act("cancel"),
        "last round": event.start,
        "full": lambda: monkeypatch.setattr(limits, "MAX_DUPLICATE_ENTRANTS", 1),
        "blocked": lambda: event.organiser.put(f"/me/blocks/{ann.id}").ok(204),
    }[why]()
    event.get("", ann, invite_code=event.code).refused(404, "not_found")
    event.get("", event[0], invite_code=event.code).ok()


@pytest.mark.parametrize("way", ["the organiser blocks", "the entrant blocks", "a merge"])
def test_before_the_start_a_block_with_the_organiser_takes_the_entry_away(api, way):
    event, guest = organise(api, "swiss", entrants=1), api.guest()
    ann, olga = event.enter(account(api)), event.organiser
    blocker, blocked = {
        "the organiser blocks": (olga, ann),
        "the entrant blocks": (ann, olga),
        "a merge": (olga, guest),
    }[way]
    blocker.put(f"/me/blocks/{blocked.id}").ok(204)
    if way == "a merge":
        ann.post("/me/merges", {"guest_token": guest.token}).ok()
    assert [item["type"] for item in ann.notifications()] == ["tournament_removed"]
    assert people_at(event.start().tables()[0]) == [event[0].id]
    assert event.view()["entrant_count"] == 1


def test_after_the_start_the_entry_stands_but_never_at_the_organiser_s_table(api):
    event = organise(api, "swiss", entrants=1, rounds=2)
    event.enter(event.organiser)
    event.start()
    event.organiser.put(f"/me/blocks/{event[0].id}").ok(204)
    event.play_round()
    assert [len(people_at(table)) for table in event.tables(2)] == [1, 1]


@pytest.mark.parametrize("opener", ["the worker", "the blocker"])
def test_a_block_between_the_pairing_and_the_deal_takes_another_table(api, opener):
    event = organise(api, "swiss", entrants=4, rounds=1)
    ann, bob, cy, dee = event.entrants
    Tournament.objects.update(status="running")
    rounds.begin_next_round(Tournament.objects.get())
    for blocker, blocked in ((ann, cy), (bob, cy), (ann, bob)):
        blocker.put(f"/me/blocks/{blocked.id}").ok(204)
    if opener == "the blocker":
        ann.post(f"{event.path}/play", headers={"Idempotency-Key": "play"}).ok()
    else:
        Tournament.objects.update(due_at=Tournament.objects.get().created_at)
    advance()
    tables = event.tables()
    assert [set(people_at(table)) for table in tables] == [{cy.id, dee.id}, {bob.id}, {ann.id}]
    assert [event.match_of(client) for client in (cy, bob, ann)] == [t["match"] for t in tables]
    event.play_round()
    assert (event.view()["status"], len(event.standings())) == ("finished", 4)
    check_log()
