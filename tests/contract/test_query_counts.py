"""No request makes a query for each of something that its caller can multiply.

A case stores `count` of something, and returns the request.
"""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.matches.models import Match
from games.tournaments.models import Entrant
from players.friends.models import Friendship
from players.hooks import on_availability_change
from players.models import Block, Player
from players.notifications.models import Inbox, Notification
from tests.kit.tables import seat
from tests.kit.tournaments import account, organise

FEW = 2


def crowd(count):
    people = Player.objects.bulk_create(Player(display_name="Someone") for _ in range(count))
    Inbox.objects.bulk_create(Inbox(player=each) for each in people)
    return [each.pk for each in people]


def block_both_ways(client, others):
    Block.objects.bulk_create(
        Block(blocker_id=one, blocked_id=two)
        for other in others
        for one, two in ((client.id, other), (other, client.id))
    )


def befriend(client, others):
    Friendship.objects.bulk_create(
        Friendship(player_id=one, other_id=two, state="friend")
        for other in others
        for one, two in ((client.id, other), (other, client.id))
    )


def filled_swiss(api, count, **body):
    event = organise(api, "swiss", **body)
    entrants = [Entrant(tournament_id=event.id, player_id=each) for each in crowd(count)]
    Entrant.objects.bulk_create(entrants)
    return event


def merging(guest, into):
    return lambda: into.post("/me/merges", {"guest_token": guest.token}).ok()


def merge_with_blocks(api, count):
    ann, guest, others = account(api), api.guest(), crowd(2 * count)
    block_both_ways(ann, others[:count])
    block_both_ways(guest, others[count // 2 :])
    return merging(guest, ann)


def merge_with_friends(api, count):
    ann, guest, others = account(api), api.guest(), crowd(2 * count)
    befriend(ann, others)
    befriend(guest, others[:count])
    block_both_ways(guest, others[count:])
    return merging(guest, ann)


def merge_with_seats_and_series(api, count):
    guest = api.guest()
    tables = [seat(api, [guest]).id for _ in range(count)]
    tally = {"matches": 1, "players": [[guest.id, 1, 20]]}
    Match.objects.filter(pk__in=tables).update(earlier=tally)
    return merging(guest, account(api))


def merge_with_shared_tournaments(api, count):
    ann, guest = account(api), api.guest()
    for _ in range(count):
        event = organise(api, "duplicate", organiser=ann)
        event.enter(ann)
        event.enter(guest)
    return merging(guest, ann)


def delete_with_notifications(api, count):
    guest, now = api.guest(), timezone.now()
    Notification.objects.bulk_create(
        Notification(player_id=guest.id, seq=seq, type="message", details={}, at=now)
        for seq in range(1, count + 1)
    )
    return lambda: guest.delete("/me").ok(204)


def delete_with_past_tournaments(api, count):
    olga = account(api)
    for _ in range(count):
        organise(api, "duplicate", organiser=olga).act("cancel")
    return lambda: olga.delete("/me").ok(204)


def export_matches(api, count):
    guest = api.guest()
    for _ in range(count):
        seat(api, [guest])
    return lambda: guest.get("/me/export").ok()


def read_a_round(api, count):
    event = filled_swiss(api, count).start()
    return event.tables


def download_standings(api, count):
    event = filled_swiss(api, count)
    return lambda: event.get("standings.csv").content.splitlines()[count]


def move_the_dates(api, count):
    event = filled_swiss(api, count, round_every_days=7).start()
    return lambda: event.post(event.organiser, "rounds/2/start").ok()


def queries_of(request):
    with CaptureQueriesContext(connection) as queries:
        request()
    return len(queries)


@pytest.mark.parametrize(
    ("case", "many"),
    [
        (merge_with_blocks, 1100),
        (merge_with_friends, 100),
        (merge_with_seats_and_series, 5),
        (merge_with_shared_tournaments, 5),
        (delete_with_notifications, 1100),
        (delete_with_past_tournaments, 5),
        (export_matches, 5),
        (read_a_round, 12),
        (download_standings, 1000),
        (move_the_dates, 12),
    ],
)
def test_many_take_as_many_queries_as_a_few(api, monkeypatch, case, many):
    if case is merge_with_seats_and_series:  # Each live match is visited later, under its own lock.
        monkeypatch.setattr(on_availability_change, "steps", [lambda _: None])
    assert queries_of(case(api, many)) == queries_of(case(api, FEW))
