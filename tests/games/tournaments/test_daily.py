import re
from datetime import timedelta

from django.utils import timezone

from games.tournaments import limits
from games.tournaments.models import Tournament
from players.models import Player
from tests.kit.tournaments import account, advance, check_log, daily
from tests.kit.worker import run_task


def streak_of(client):
    return client.get(f"/players/{client.id}").ok()["daily_streak"]


def test_there_is_one_for_each_day(api, clock):
    ann, today = api.guest(), timezone.now().date()
    run_task("upkeep.open_daily_deal")
    first = ann.get("/tournaments/daily").ok()
    expected = {"id": Tournament.objects.get().pk, "date": str(today), "format": "duplicate"}
    assert first | expected | {"hands": 4, "status": "running", "visibility": "public"} == first
    assert first["ends_at"] == f"{today + timedelta(days=1)}T00:00:00Z"
    ann.get("/tournaments/daily", date=today + timedelta(days=1)).refused(404, "not_found")
    ann.get("/tournaments/daily", date="0001-01-01").refused(404, "not_found")
    ann.get("/tournaments/daily", date="yesterday").invalid("date")
    clock.jump(days=1)
    advance()
    assert ann.get("/tournaments/daily").ok()["fairness"] != first["fairness"]
    assert ann.get("/tournaments/daily", date=today).ok()["status"] == "finished"


def test_none_is_opened_in_a_database_that_has_no_players_yet(api):
    run_task("upkeep.open_daily_deal")
    assert not Tournament.objects.exists()
    api.guest()
    run_task("upkeep.open_daily_deal")
    assert Tournament.objects.get().day


def test_a_guest_sees_where_they_would_stand_and_changes_nothing(api, clock):
    ann, bob, guest = account(api), account(api), api.guest()
    event = daily(ann)
    event.rush(ann, seed=1)
    event.rush(bob, seed=2)
    before = event.standings()
    event.rush(guest, hands=1, seed=1)
    Player.objects.filter(pk=guest.id).update(username="late")  # Signing up now is too late.
    event.rush(guest, seed=3)
    standings = event.get("standings", guest).ok()
    assert (standings["results"], standings["count"]) == (before, 2)
    you = standings["you"]
    assert (you["ranked"], you["played"], len(you["hands"])) == (False, 4, 4)
    assert you["score"] == sum(you["hands"]) / 4
    assert you["rank"] == 1 + sum(line["score"] > you["score"] for line in before)
    hand = event.get("hands/1", guest).ok()
    assert (len(hand["results"]), hand["you"]["player"]["id"]) == (2, guest.id)
    check_log()


def test_the_streak_and_the_result_to_share(api, clock):
    ann = account(api)
    for days in (1, 2):
        event = daily(ann)
        event.rush(ann, hands=3)
        assert streak_of(ann) == days - 1
        event.rush(ann)
        assert streak_of(ann) == days
        share = event.get("standings").ok()["you"]["share"]
        clock.jump(days=1)
    alone = "Hands played: 4 of 4, with nobody to compare"
    assert re.fullmatch(f"Black Lady: Daily deal, .*\n{alone}\n2 days in a row", share)
    assert streak_of(ann) == 2
    clock.jump(days=1)
    assert streak_of(ann) == 0


def test_guests_cannot_take_every_place(api, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DAILY_ENTRANTS", 2)
    monkeypatch.setattr(limits, "DAILY_PLACES_KEPT_FOR_ACCOUNTS", 1)
    event = daily(api.guest())
    event.match_of(api.guest())
    event.post(api.guest(), "play").refused(409, "tournament_full")
    event.match_of(account(api))
    event.post(account(api), "play").refused(409, "tournament_full")
