"""Every place that is shown or told agrees with the standings, and none is a bot's."""

from importlib import import_module

import pytest
from django.apps import apps

from games.matches.models import Seat
from games.tournaments.models import Entrant
from players.notifications.models import Notification
from tests.kit.panel import Panel, match_page, player_page, tournament_page
from tests.kit.tournaments import account, advance, check_log, organise, people_at, rush


def one_table(api, **body):
    """Its event, its match's id, and its people by seat."""
    event = organise(api, "swiss", entrants=4, **{"rounds": 1} | body).start()
    (table,) = event.tables()
    by_id = {client.id: client for client in event.entrants}
    return event, table["match"], [by_id[who] for who in people_at(table)]


def told_of_moves(client):
    return client.notifications("place_changed")


def places_shown(event, match_id, client):
    """The same in the round, the match, the list of matches and the export."""
    in_round = [seat["place"] for seat in event.tables(1)[0]["seats"]]
    listed, exported = client.get("/matches").ok()["results"], client.get("/me/export").ok()
    for match in (client.get(f"/matches/{match_id}").ok(), *listed, *exported["matches"]):
        assert match["tournament_places"] == in_round
    return in_round


@pytest.mark.parametrize("seat", range(4))
def test_whoever_left_before_playing_is_last_however_the_bot_did(api, seat):
    event, match_id, people = one_table(api)
    gone = people.pop(seat)
    gone.post(f"/matches/{match_id}/leave").ok()
    event.play_round()
    last = event.standings()[-1]
    assert last["player"]["id"] == gone.id
    assert [last[key] for key in ("rank", "absences", "points_per_hand")] == [4, 1, None]
    places = places_shown(event, match_id, people[0])
    assert places.pop(seat) is None
    assert places == [event.ranks()[client.id] for client in people]


def test_coming_back_for_the_last_card_does_not_claim_a_bots_result(api):
    event, match_id, people = one_table(api)
    Seat.objects.filter(match=match_id, number=0).update(bot_moves=4)  # of 12
    Seat.objects.filter(match=match_id, number=1).update(bot_moves=3)
    event.play_round()
    assert [seat["away"] for seat in event.tables()[0]["seats"]] == [True, False, False, False]
    assert event.ranks()[people[0].id] == 4
    told = [[each["cause"] for each in client.notifications("result_voided")] for client in people]
    assert told == [["absence"], [], [], []]
    check_log()


def test_a_late_disqualification_corrects_every_place_and_tells_who_moved(api):
    event, match_id, people = one_table(api)
    event.play_round()
    before = event.ranks()
    cheat = min(people, key=lambda client: before[client.id])
    Panel(api, "mod").act(tournament_page(event.id), "disqualify", player_id=cheat.id)
    advance()

    after = event.ranks()
    assert "rank" not in cheat.notifications("tournament_finished")[0]
    assert not cheat.notifications("place_changed")
    assert event.get("standings", cheat).ok()["you"] is None
    assert places_shown(event, match_id, cheat)[people.index(cheat)] is None
    assert event.tables()[0]["seats"][people.index(cheat)]["points"] is None
    rival = next(client for client in people if client is not cheat)
    profile = rival.get(f"/players/{cheat.id}").ok()
    assert (profile["statistics"]["wins"], profile["head_to_head"]) == (0, None)
    assert any(before[who] > rank == 1 for who, rank in after.items())
    for client in people:
        if client is not cheat:
            old, new = before[client.id], after[client.id]
            (final,) = client.notifications("tournament_finished")
            moved = [(each["previous_rank"], each["rank"]) for each in told_of_moves(client)]
            assert (final["rank"], final["out_of"], moved) == (new, 3, [(old, new)] * (old != new))


def test_an_upgrade_tells_whoever_was_given_a_place_that_no_longer_holds(api):
    event, _, people = one_table(api)
    event.play_round()
    misled, expired, *others = people
    told = Notification.objects.filter(type="tournament_finished")
    told.filter(player=misled.id).update(details={"tournament": event.id, "rank": 9, "out_of": 9})
    told.filter(player=expired.id).delete()
    Entrant.objects.update(place=None)
    import_module("games.tournaments.migrations.0004_final_places").note_told_places(apps, None)
    advance()
    ranks = event.ranks()
    assert dict(Entrant.objects.values_list("player", "place")) == ranks
    (moved,) = told_of_moves(misled)
    assert (moved["previous_rank"], moved["rank"]) == (9, ranks[misled.id])
    assert not any(map(told_of_moves, [expired, *others]))


def test_annulling_a_duplicates_winner_tells_them_and_the_new_one(api):
    event = organise(api, "duplicate", entrants=2).start()
    attempts = {client: event.rush(client, seed=seed) for seed, client in enumerate(event.entrants)}
    ranks = event.act("finish").ranks()
    first, second = sorted(attempts, key=lambda client: ranks[client.id])
    assert ranks[second.id] == 2
    Panel(api, "mod").act(match_page(attempts[first]), "annul")
    advance()
    assert [each["cause"] for each in first.notifications("result_voided")] == ["moderator"]
    assert [(each["previous_rank"], each.get("rank")) for each in told_of_moves(first)] == [
        (1, None)
    ]
    assert [(each["rank"], each["out_of"]) for each in told_of_moves(second)] == [(1, 1)]


def test_a_cancelled_event_has_no_places(api):
    event, match_id, people = one_table(api, rounds=2, round_every_days=7)
    event.play_round()
    duplicate = organise(api, "duplicate", entrants=2).start()
    for seed, client in enumerate(duplicate.entrants):
        duplicate.rush(client, seed=seed)
    for each in (event, duplicate):
        assert each.standings()
        standings = each.act("cancel").get("standings", each[0]).ok()
        assert (standings["results"], standings["count"], standings["you"]) == ([], 0, None)
        assert len(each.get("standings.csv").content.splitlines()) == 1
    assert places_shown(event, match_id, people[0]) == [None] * 4


def test_a_lone_entrant_is_compared_with_nobody(api):
    event = organise(api, "duplicate").start()
    ann = event.enter(account(api))
    event.rush(ann, seed=1)
    you = event.get("standings", ann).ok()["you"]
    assert (you["compared"], you["rivals"], "%" in you["share"]) == (False, [0, 0], False)
    assert event.get("hands/1", ann).ok()["results"][0]["rivals"] == 0
    event.rush(event.enter(api.guest()), seed=2)
    you = event.get("standings", ann).ok()["you"]
    assert (you["compared"], you["rivals"]) == (True, [1, 1])
    assert f" {you['score']:.0f}%, #" in you["share"]
    assert set(you["share"].splitlines()[1][:2]) <= set("🟩🟨🟥")


@pytest.mark.parametrize("has_played", [False, True])
def test_after_a_suspension_an_entrant_knows_why_they_are_out_and_can_return(api, has_played):
    event, panel = organise(api, "swiss", entrants=2, round_every_days=7), Panel(api, "mod")
    ann = event[0]
    if has_played:
        event.start().play_round()
    panel.act(player_page(ann.id), "suspend", term="1 day")
    panel.act(player_page(ann.id), "unsuspend")
    (told,) = ann.notifications("tournament_withdrawn")
    assert (told["cause"], told["tournament_name"]) == ("suspension", "Club night")
    you = event.view(ann)["you"]
    assert (you["status"], you["withdrawn_for"]) == ("withdrawn", "suspension")
    assert (ann.id in event.ranks()) == has_played
    you = event.post(ann, "join").ok()["you"]
    assert (you["status"], you["withdrawn_for"]) == ("entered", None)
    check_log()


@pytest.mark.parametrize("ending", ["leave", "block", "delete"])
def test_a_withdrawn_entry_can_be_ended_like_any_other(api, ending):
    event, panel = organise(api, "swiss", entrants=1), Panel(api, "mod")
    ann = event[0]
    panel.act(player_page(ann.id), "suspend", term="1 day")
    panel.act(player_page(ann.id), "unsuspend")
    {
        "leave": lambda: event.post(ann, "leave").ok(),
        "block": lambda: event.organiser.put(f"/me/blocks/{ann.id}").ok(204),
        "delete": lambda: ann.delete("/me").ok(204),
    }[ending]()
    advance()
    assert event.view()["entrant_count"] == 0


def test_notices_name_the_tournament_as_it_is_now(api):
    event = organise(api, "swiss", entrants=2, rounds=1).start()
    ann, bob = event.entrants
    rush(event.match_of(ann))
    advance()
    Panel(api, "mod").act(tournament_page(event.id), "rename_tournament", name="Tuesday")
    bob.put(f"/me/blocks/{event.organiser.id}").ok(204)
    kinds = ("tournament_started", "round_started", "your_turn", "tournament_finished")
    told = ann.notifications(*kinds)
    assert {(each["type"], each["tournament_name"]) for each in told} == {
        (kind, "Tuesday") for kind in kinds
    }
    assert {each["tournament_name"] for each in bob.notifications(*kinds)} == {None}
