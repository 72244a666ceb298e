"""A vacation never holds up a table that its player joined during it."""

from datetime import datetime

import pytest
from django.utils import timezone

from games.matches.models import Seat
from players.models import Player
from tests.kit.accounts import sign_up
from tests.kit.tables import EASY_BOT, seat
from tests.kit.tournaments import organise
from tests.kit.worker import run_tasks

DAY = 86_400
RUNS = (1, False)


@pytest.fixture
def ann(api, clock):
    return sign_up(api)


def go_away(player, days=10):
    player.put("/me/vacation", {"days": days}).ok()


def seat_of(player, match_id):
    seats = player.get(f"/matches/{match_id}").ok()["seats"]
    return next(each for each in seats if each["player"] and each["player"]["id"] == player.id)


def wait_for(player, match_id):
    """The days to their deadline, and whether their seat shows a vacation."""
    own = seat_of(player, match_id)
    left = datetime.fromisoformat(own["deadline"]) - timezone.now()
    return left.total_seconds() / DAY, bool(own["vacation_until"])


def opened(host, second, **options):
    seats = [{"kind": "me"}, second, EASY_BOT, EASY_BOT]
    return host.post("/matches", {"seats": seats, "turn_seconds": DAY, **options}).ok(201)["id"]


def search(player):
    return player.post("/quick-match", {"turn_seconds": DAY}).ok()["id"]


def by_searching_first(api, player):
    return [search(each) for each in (player, api.guest(), api.guest(), api.guest())][-1]


def by_searching_last(api, player):
    return [search(each) for each in (api.guest(), api.guest(), api.guest(), player)][-1]


def by_creating(api, player):
    return seat(api, [player, api.guest()], turn_seconds=DAY).id


def by_code(api, player):
    return seat(api, [api.guest(), player], turn_seconds=DAY).id


def from_the_lobby(api, player):
    match_id = opened(api.guest(), {"kind": "open"}, visibility="public")
    return player.post(f"/matches/{match_id}/join").ok()["id"]


def by_invitation(api, player):
    match_id = opened(api.guest(), {"kind": "invited", "player": player.id})
    return player.post(f"/matches/{match_id}/join").ok()["id"]


def as_a_substitute(api, player):
    table = seat(api, people=2, turn_seconds=DAY)
    table.post(1, "leave").ok()
    table[0].put(f"{table.path}/seats/1", {"kind": "invited", "player": player.id}).ok()
    return player.post(f"{table.path}/join").ok()["id"]


def rematch_of(api, people):
    table = seat(api, people, turn_seconds=DAY)
    for number in (0, 1):
        table.post(number, "leave").ok()
    return [table.post(number, "rematch").ok()["id"] for number in (0, 1)][-1]


def by_offering_a_rematch(api, player):
    return rematch_of(api, [player, api.guest()])


def by_accepting_a_rematch(api, player):
    return rematch_of(api, [api.guest(), player])


def by_merging_a_guest(api, player):
    guest = api.guest()
    match_id = by_code(api, guest)
    player.post("/me/merges", {"guest_token": guest.token}).ok()
    return match_id


@pytest.mark.parametrize(
    "join",
    [
        by_searching_first,
        by_searching_last,
        by_creating,
        by_code,
        from_the_lobby,
        by_invitation,
        as_a_substitute,
        by_offering_a_rematch,
        by_accepting_a_rematch,
        by_merging_a_guest,
    ],
)
def test_a_vacation_stops_the_clock_only_at_tables_joined_before_it(api, ann, join):
    before = join(api, ann)
    go_away(ann)
    during = join(api, ann)
    assert (wait_for(ann, before), wait_for(ann, during)) == ((11, True), RUNS)


def test_an_invitation_from_before_counts_from_when_it_is_accepted(api, ann):
    match_id = opened(api.guest(), {"kind": "invited", "player": ann.id})
    go_away(ann)
    assert seat_of(ann, match_id)["vacation_until"] is None
    ann.post(f"/matches/{match_id}/join").ok()
    assert wait_for(ann, match_id) == RUNS


def test_strangers_do_not_wait_for_a_vacation_that_began_while_the_table_filled(api, ann):
    quick, public = search(ann), opened(ann, {"kind": "open"}, visibility="public")
    go_away(ann)
    api.guest().post(f"/matches/{public}/join").ok()  # First, or a search could fill it.
    assert [search(api.guest()) for _ in range(3)] == [quick] * 3
    assert wait_for(ann, quick) == wait_for(ann, public) == RUNS


def test_a_swiss_table_can_nudge_someone_on_vacation_as_their_clock_runs(api, clock):
    event = organise(api, "swiss", entrants=2).start()
    go_away(event[1])
    clock.advance(hours=2)
    assert len(event[0].post(f"/matches/{event.match_of(event[0])}/nudge").ok()["seats"]) == 1


def test_joining_again_keeps_the_vacation_at_an_earlier_table(api, ann):
    match_id = by_code(api, ann)
    go_away(ann)
    for action in ("join", "return"):
        ann.post(f"/matches/{match_id}/{action}").ok()
    assert wait_for(ann, match_id) == (11, True)


def test_extending_or_resuming_a_vacation_makes_no_new_one(api, ann, clock):
    before = by_code(api, ann)
    go_away(ann)
    during = by_code(api, ann)
    go_away(ann, days=20)
    assert wait_for(ann, during) == RUNS
    ann.delete("/me/vacation").ok(204)
    clock.advance(hours=12)
    in_the_break = by_code(api, ann)
    go_away(ann)
    waits = [wait_for(ann, match_id) for match_id in (before, during, in_the_break)]
    assert waits == [(10.5, True), (0.5, False), RUNS]


def test_a_later_vacation_stops_that_clock(api, ann, clock):
    go_away(ann, days=1)
    table = seat(api, [ann], turn_seconds=3 * DAY)
    clock.advance(days=2)
    go_away(ann)
    assert wait_for(ann, table.id) == (11, True)


def test_they_are_nudged_reminded_and_moved_for_like_anyone_else(api, ann, clock):
    go_away(ann)
    table = seat(api, [api.guest(), ann], turn_seconds=DAY)
    table.answer(0)
    clock.advance(hours=19)
    assert len(ann.notifications("reminder")) == 1
    assert table.post(0, "nudge").ok() == {"seats": [1]}
    clock.advance(hours=5)
    assert "clock" in [event.get("by") for event in table.events()]


def test_coming_back_from_a_stand_in_is_joining(api, ann, clock):
    table = seat(api, [api.guest(), ann], turn_seconds=DAY)
    while not (view := table.view())["seats"][1]["away"]:
        table.answer(0) if view["you"]["prompt"] else clock.advance(days=1)
        run_tasks("bots")
    go_away(ann)
    assert seat_of(ann, table.id)["vacation_until"] is None
    table.post(1, "return").ok()
    table.play_until(lambda view: view["seats"][1]["deadline"])
    assert wait_for(ann, table.id) == RUNS


def test_a_merge_keeps_stopped_only_the_clocks_that_the_guests_vacation_stopped(api, ann):
    guest = api.guest()
    before = by_code(api, guest)
    go_away(guest, days=5)
    during = by_code(api, guest)
    go_away(ann)
    ann.post("/me/merges", {"guest_token": guest.token}).ok()
    assert (wait_for(ann, before), wait_for(ann, during)) == ((11, True), RUNS)


def test_a_seat_and_a_vacation_from_an_earlier_release_go_on_as_they_were(api, ann):
    before = by_code(api, ann)
    go_away(ann)
    Seat.objects.update(joined_in_vacation=None)
    Player.objects.update(vacation_number=0)
    during = by_code(api, ann)
    go_away(ann, days=20)
    assert (wait_for(ann, before), wait_for(ann, during)) == ((21, True), RUNS)
