"""Export, deletion and merging in the middle of a tournament."""

import pytest

from games.tournaments.models import Tournament
from players.models import Player
from tests.kit.tournaments import account, advance, check_log, daily, organise, people_at


def delete(client):
    Player.objects.filter(pk=client.id).update(username=None)  # A guest needs no password.
    client.delete("/me").ok(204)
    advance()


def merge(guest, into):
    assert into.post("/me/merges", {"guest_token": guest.token}).status < 300
    advance()


def test_the_export_has_entries_and_organised_tournaments(api):
    event = organise(api, "duplicate").start()
    olga = event.enter(event.organiser)
    scores = olga.get(f"/matches/{event.rush(olga)}").ok()["scores"]
    export = olga.get("/me/export").ok()
    (entry,) = export["tournament_entries"]
    assert entry["results"] == [hand[0] - sum(hand) / 4 for hand in scores]
    assert export["organised_tournaments"] == [event.view()]


@pytest.mark.parametrize("form", ["duplicate", "swiss"])
def test_a_deleted_entrant_is_nameless_and_nobody_elses_score_moves(api, form):
    event = organise(api, form, entrants=4).start()
    if form == "swiss":
        event.play_round()
    else:
        for seed, client in enumerate(event.entrants):
            event.rush(client, hands=1, seed=seed)
    before, gone = event.scores(), event[0]
    delete(gone)
    (line,) = (line for line in event.standings() if line["player"]["id"] == gone.id)
    assert (line["player"]["display_name"], line["status"]) == ("Deleted player", "left")
    assert event.scores() == before
    event.act("finish")
    assert not Player.objects.get(pk=gone.id).notifications.filter(type="tournament_finished")
    check_log()


def test_a_deleted_organisers_tournament_goes_on_if_it_can(api):
    running = organise(api, "swiss", entrants=2, name="Olga's birthday").start()
    waiting = organise(api, "swiss", 1, running.organiser, name="Olga's other one")
    delete(running.organiser)
    shown = [event.view(event[0]) for event in (running, waiting)]
    assert [(each["status"], each["organiser"]) for each in shown] == [
        ("running", None),
        ("cancelled", None),
    ]
    assert not Tournament.objects.filter(name__contains="Olga")


@pytest.mark.parametrize("guest_was_first", [True, False])
def test_after_a_merge_the_earliest_attempt_stands(api, guest_was_first):
    event = organise(api, "duplicate").start()
    ann, guest = event.enter(account(api)), event.enter(api.guest())
    first, second = (guest, ann) if guest_was_first else (ann, guest)
    kept, dropped = event.rush(first, hands=1, seed=1), event.rush(second, hands=1, seed=2)
    merge(guest, ann)
    assert (event.scores(), event.view()["entrant_count"]) == ({ann.id: 50}, 1)
    assert event.match_of(ann) == kept
    assert ann.get(f"/matches/{dropped}").ok()["status"] == "cancelled"
    check_log()


def test_scouting_the_daily_deal_as_a_guest_costs_the_rank(api, clock):
    ann, guest = account(api), api.guest()
    event = daily(ann)
    event.rush(guest)
    clock.jump(seconds=1)
    event.rush(ann)
    merge(guest, ann)
    standings = event.get("standings").ok()
    assert (standings["results"], standings["you"]["ranked"]) == ([], False)
    assert standings["you"]["streak"] == 1
    event.post(ann, "play").refused(409, "nothing_to_play")


def test_a_merged_guests_attempt_is_the_accounts_only_one(api):
    event, ann = organise(api, "duplicate", entrants=1).start(), account(api)
    event.rush(event[0])
    merge(event[0], ann)
    event.join(ann).ok()
    event.post(ann, "play").refused(409, "nothing_to_play")
    assert event.scores() == {ann.id: 50}


def test_a_merge_keeps_the_swiss_entry_that_has_played(api):
    event = organise(api, "swiss", rounds=2, round_every_days=7)
    ann, guest = event.enter(account(api)), event.enter(api.guest())
    event.sit_out(ann, 1).ok()
    event.start().play_round()
    earned = event.scores()[guest.id]
    merge(guest, into=ann)
    assert (event.scores(), event.lines()[ann.id]["played"]) == ({ann.id: earned}, 1)


def test_a_merge_leaves_one_swiss_seat(api):
    event = organise(api, "swiss")
    ann, guest = event.enter(account(api)), event.enter(api.guest())
    other = event.enter(api.guest())
    ann.put(f"/me/blocks/{guest.id}").ok(204)  # Nobody can merge with a player at their table.
    event.start()
    merge(guest, ann)
    advance()
    event.play_round()
    assert (
        sorted(people_at(event.tables(2)[0]))
        == sorted(event.scores())
        == sorted([ann.id, other.id])
    )
    check_log()


def test_a_merge_is_no_way_back_for_the_removed(api):
    event = organise(api, "duplicate").start()
    ann, guest = event.enter(account(api)), event.enter(api.guest())
    event.rush(ann)
    event.organiser.delete(f"{event.path}/entrants/{guest.id}").ok()
    merge(guest, ann)
    assert (event.view(ann)["you"]["status"], event.scores()) == ("removed", {})
    check_log()


def test_a_round_that_was_read_before_shows_every_change(api):
    event = organise(api, "swiss", entrants=3, rounds=1, hands=1).start()
    (renamed, merged, gone), ann = event.entrants, account(api, "Ann")

    def names():
        (table,) = event.tables()
        return {seat["player"]["display_name"] for seat in table["seats"] if seat["player"]}

    event.play_round()
    assert event.tables()[0]["status"] == "counted"
    renamed.patch("/me", {"display_name": "Rita"}).ok()
    assert "Rita" in names()
    merge(merged, ann)
    delete(gone)
    assert names() == {"Rita", "Ann", "Deleted player"}


@pytest.mark.parametrize("removed", [(), ("account",), ("guest",), ("account", "guest")])
def test_a_merge_keeps_the_count_of_entrants_true(api, removed):
    event = organise(api, "swiss", entrants=1)
    both = {"account": event.enter(account(api)), "guest": event.enter(api.guest())}
    for who in removed:
        event.organiser.delete(f"{event.path}/entrants/{both[who].id}").ok()
    merge(both["guest"], both["account"])
    seen = event.view(both["account"])
    expected = ("removed", 1) if removed else ("entered", 2)
    assert (seen["you"]["status"], seen["entrant_count"]) == expected
