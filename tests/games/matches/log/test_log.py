import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from config.core.models import AppendOnlyError
from games.matches import formats
from games.matches.models import Hand, Match, Move, Seat
from tests.kit.tables import seat


@pytest.fixture
def table(api):
    """In its second hand."""
    table = seat(api)
    table.play_until(lambda view: view["scores"])
    return table


def test_events_are_numbered_without_gaps_from_any_cursor(table):
    events = table.events()
    assert [event["seq"] for event in events] == list(range(1, table.view()["seq"] + 1))
    for after in range(len(events) - 12, len(events)):
        assert table.events(after=after) == events[after:]


def test_each_seat_gets_only_its_own_cards(api):
    table = seat(api, people=4)
    dealt = table.view(1)["you"]["cards"]
    for number in range(4):
        table.answer(number)
    assert table.events(1, "hand_dealt")[0]["cards"] == dealt
    assert ["cards" in event for event in table.events(1, "cards_passed")] == [
        False,
        True,
        False,
        False,
    ]
    assert table.events(1, "passes_received")[0]["cards"] == table.view(0)["you"]["passed"]


@pytest.mark.parametrize("queen_breaks_hearts", [False, True])
def test_a_played_card_says_whether_it_breaks_hearts(api, queen_breaks_hearts):
    rules = {"queen_breaks_hearts": queen_breaks_hearts, "first_trick_points": True}
    table = seat(api, people=4, preset="no_pass", hands="2C-AC | 2D-AD | 2H-AH", rules=rules)
    table.play("2C 2D 2H QS")
    breaks = [event["breaks_hearts"] for event in table.events(0, "card_played")]
    assert breaks == [False, False, True, queen_breaks_hearts]


def test_a_field_that_an_event_gained_is_stored_only_when_it_is_used(table):
    stored = {name for move in Move.objects.all() for event in move.events for name in event}
    assert stored & {"revoke", "played_out", "resets"} == {"revoke"}


def test_a_page_holds_500_events(api):
    table = seat(api, rules={"max_hands": 8, "target": 1000})
    last = table.play_until()["seq"]
    first = table[0].get(f"{table.path}/events").ok()
    assert (len(first["events"]), first["cursor"], first["has_more"]) == (500, 500, True)
    second = table[0].get(f"{table.path}/events", after=500).ok()
    assert (second["events"][0]["seq"], second["cursor"], second["has_more"]) == (501, last, False)


@pytest.mark.parametrize(
    "query",
    [
        {"after": -1},
        {"after": "x"},
        {"after": 10**30},
        {"wait": 56},
        {"wait": "nan"},
        {"until": "end"},
    ],
)
def test_odd_query_values(api, query):
    table = seat(api)
    table[0].get(f"{table.path}/events", **query).invalid(*query)


def test_only_a_scored_hand_is_shown(table):
    hand = table[0].get(f"{table.path}/hands/1").ok()
    assert [len(cards) for cards in hand["deal"] + hand["passes"]] == [13] * 4 + [3] * 4
    assert [card for trick in hand["tricks"] for card in trick["cards"]] == hand["plays"]
    assert [hand["scores"]] == table.view()["scores"]
    table[0].get(f"{table.path}/hands/2").refused(409, "hand_in_play")
    table[0].get(f"{table.path}/hands/3").refused(404, "not_found")
    record = table[0].get(f"{table.path}/record").ok()
    assert len(record["hands"]) == 1
    assert "fairness" not in record


def test_the_log_is_append_only(table):
    move = Move.objects.filter(seat=0).first()
    for change in (move.save, move.delete, Move.objects.all().delete, Move.objects.all().update):
        with pytest.raises(AppendOnlyError):
            change()
    twin = Move(
        match=move.match, first_seq=999, last_seq=999, seat=0, turn=move.turn, events=[], at=move.at
    )
    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save()


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def change_totals():
    Match.objects.update(snapshot=Match.objects.get().snapshot | {"totals": [0, 0, 0, 0]})


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (change_totals, "snapshot's totals"),
        (lambda: Match.objects.update(snapshot={}), "cannot be read"),
        (lambda: Match.objects.update(status="paused"), "status"),
        (lambda: Hand.objects.filter(number=1).update(scores=[1, 2, 3, 4]), "hand 1's scores"),
        (lambda: Hand.objects.filter(number=2).delete(), "number of hands"),
        (lambda: sql("DELETE FROM games_move WHERE first_seq = 3"), "event 3 is missing"),
        (lambda: sql("UPDATE games_move SET turn = 99 WHERE first_seq = 3"), "wrong seat or turn"),
    ],
)
def test_check_log_names_each_difference(table, capsys, damage, named):
    call_command("check_log")
    damage()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("check_log")
    printed = capsys.readouterr().out
    assert table.id in printed
    assert named in printed


def test_check_log_compares_seats(api, capsys):
    table = seat(api, people=2)
    table.post(1, "leave").ok()
    Seat.objects.update(away="")
    with pytest.raises(CommandError):
        call_command("check_log", table.id)
    assert "seat 1" in capsys.readouterr().out


def test_old_events_are_upgraded_on_read(api, monkeypatch):
    table = seat(api)
    monkeypatch.setitem(formats.UPGRADES, "hand_dealt", [lambda old: old | {"dealer": 99}])
    assert table.events(0, "hand_dealt")[0]["dealer"] == 99
    assert seat(api).events(0, "hand_dealt")[0]["dealer"] == 3
