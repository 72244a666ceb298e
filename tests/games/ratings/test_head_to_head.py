import pytest

from games.ratings import head_to_head
from tests.kit.accounts import sign_up
from tests.kit.rated import annul, desert, play_out, profile, seat_0_shoots, sit_out
from tests.kit.tables import Seated, seat
from tests.kit.tournaments import organise


@pytest.fixture(autouse=True)
def _known_winner(monkeypatch):
    seat_0_shoots(monkeypatch)


@pytest.fixture
def people(api):
    return [api.guest() for _ in range(4)]


def dealt(api, *people, **rules):
    """A private match of one hand. The first wins, and the rest tie."""
    return seat(api, people, preset="no_pass", rules={"max_hands": 1, **rules})


def record(viewer, other):
    found = viewer.get(f"/players/{other.id}").ok()["head_to_head"]
    if found is None:
        return None
    assert found["matches"] == found["wins"] + found["losses"] + found["draws"]
    return found["wins"], found["losses"], found["draws"]


def test_each_sees_their_own_record_less_what_is_annulled(api, people, django_assert_num_queries):
    ann, bob, cy, stranger = people
    tables = [dealt(api, *order) for order in [(ann, bob), (ann, bob), (bob, ann), (cy, ann, bob)]]
    assert record(ann, bob) is None
    for table in tables:
        play_out(table)
    with django_assert_num_queries(6):
        assert record(ann, bob) == (2, 1, 1)
    assert (record(bob, ann), record(cy, ann)) == ((1, 2, 1), (1, 0, 0))
    assert record(stranger, ann) is record(ann, ann) is None
    annul(tables[0])
    assert record(ann, bob) == (1, 1, 1)


def test_only_the_viewers_latest_matches_are_searched(api, people, monkeypatch):
    monkeypatch.setattr(head_to_head, "MOST_MATCHES", 1)
    ann, bob, *_ = people
    play_out(dealt(api, ann, bob))
    play_out(dealt(api, bob, ann))
    assert record(ann, bob) == (0, 1, 0)


def test_partners_are_not_opponents(api, people):
    play_out(dealt(api, *people, teams=True))
    assert [record(people[2], other) for other in people] == [None, (1, 0, 0), None, (1, 0, 0)]


def test_a_leaver_is_behind_even_the_last_and_two_leavers_have_no_result(api, people):
    table = dealt(api, *people, teams=True)
    desert(table, [0, 3])
    play_out(table)
    assert (record(people[0], people[1]), record(people[0], people[3])) == ((0, 1, 0), None)


def test_it_does_not_give_a_block_away(api, people):
    ann, bob, *_ = people
    play_out(dealt(api, ann, bob))
    bob.put(f"/me/blocks/{ann.id}").ok(204)
    assert (record(ann, bob), record(bob, ann)) == ((1, 0, 0), (0, 1, 0))


def test_it_follows_a_merged_guest_and_goes_with_a_deleted_account(api, people):
    guest, bob, *_ = people
    account = sign_up(api)
    for table in (dealt(api, guest, bob), dealt(api, bob, account, guest)):
        play_out(table)
    account.post("/me/merges", {"guest_token": guest.token}).ok()
    assert (record(bob, account), record(account, bob)) == ((1, 1, 0), (1, 1, 0))
    bob.delete("/me").ok(204)
    account.get(f"/players/{bob.id}").refused(404, "not_found")


@pytest.mark.parametrize(("bot_moves", "expected"), [(1, (1, 0, 0)), (12, None)])
def test_a_substitute_has_the_result_only_of_a_seat_that_people_played(
    api, people, bot_moves, expected
):
    leaver, bob, substitute, _ = people
    table = dealt(api, leaver, bob)
    sit_out(table, 0, moves=bot_moves)
    desert(table, [0])
    bob.put(f"{table.path}/seats/0", {"kind": "invited", "player": substitute.id}).ok()
    substitute.post(f"{table.path}/join").ok()
    play_out(table)
    assert (record(substitute, bob), record(substitute, leaver)) == (expected, None)
    assert record(leaver, bob) == (0, 1, 0)
    assert profile(substitute)["statistics"]["matches"] == bool(expected)


def test_sealed_attempts_at_the_same_deals_say_nothing(api, monkeypatch):
    monkeypatch.undo()
    event = organise(api, "duplicate", entrants=3, hands=1).start()
    for entrant in event.entrants[:2]:
        play_out(Seated(event.post(entrant, "play").ok()["id"], [entrant]))
    assert record(event[0], event[1]) is None
