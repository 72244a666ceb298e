"""Packing changes what a log takes, and no answer."""

import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import QuerySet
from django.test.utils import CaptureQueriesContext

from config.core.tasks import SCHEDULE
from config.server.monitoring.backlog import Backlog
from games.matches import formats, notices
from games.matches.caps import UNFINISHED_MATCHES
from games.matches.log import packing, reader
from games.matches.log.selectors import decisions
from games.matches.models import Damage, Hand, Match, Move, Pack, Seat
from games.matches.selectors import load_table
from games.ratings.stints import hands_with_a_bot, own_shares
from players.notifications.models import Notification
from tests.kit.panel import Panel, match_page
from tests.kit.service import CHECKOUT
from tests.kit.tables import first_legal, one_set, seat
from tests.kit.tournaments import check_log, organise, rush
from tests.kit.worker import run_task

TASK = "upkeep.pack_logs"


def pack(idle_days=0):
    call_command("pack", f"--idle-days={idle_days}", stdout=(said := StringIO()))
    return said.getvalue()


def has_rows(table):
    return Move.objects.filter(match=table.id).exists()


def finished(api, hands=1):
    table = seat(api, rules={"max_hands": hands})
    rush(table.id)
    return table


def stored(table):
    return [vars(move) | {"id": 0, "_state": 0} for move in reader.all_moves(table.id)]


@pytest.fixture
def small_packs(monkeypatch):
    monkeypatch.setattr(packing, "MOVES_IN_A_PACK", 25)


@pytest.fixture
def unpackings(monkeypatch):
    """The packs that readers decompress."""
    loaded, load = [], reader.load_pack
    monkeypatch.setattr(reader, "load_pack", lambda *given: loaded.append(given[0]) or load(*given))
    return loaded


@pytest.fixture
def playing(api):
    """Four people, who have passed and played two cards."""
    table = seat(api, people=4, rules={"max_hands": 1})
    table.play_until(lambda view: len((view["hand"]["trick"] or {}).get("cards", ())) == 2)
    return table


@pytest.mark.parametrize("rules", [{"max_hands": 2}, one_set(2)])
def test_no_answer_changes(api, clock, small_packs, rules):
    table, panel = seat(api, people=2, rules=rules), Panel(api, "moderator")
    rush(table.id)
    match = Match.objects.get()

    def answers():
        return {
            "moves": stored(table),
            "feeds": [table.events(0), table.events(1), table.events(after=match.seq - 1)],
            "spans": [
                [move.first_seq for move in reader.moves_in(reader.Span(match, after, after + 3))]
                for after in range(70)
            ],
            "hand": table[0].get(f"{table.path}/hands/2").ok(),
            "record": table[0].get(f"{table.path}/record").ok(),
            "export": table[0].get("/me/export").ok()["matches"],
            "timeline": panel.read(match_page(table.id), moves=1),
            "replay": panel.read(f"games/match/{table.id}/hands/2/"),
            "coach": [list(decisions(match, hand, 0)) for hand in Hand.objects.all()],
            "counter": [m.samples for m in Backlog().collect() if m.name == "blacklady_moves"],
        }

    before = answers()
    assert f"Matches packed: 1, with {len(before['moves'])} moves in" in pack()
    assert (has_rows(table), Pack.objects.count() > 4) == (False, True)
    assert answers() == before
    check_log()
    assert "Matches packed: 0," in pack()


def test_an_idle_match_plays_on_and_is_packed_again(playing, unpackings):
    pack()
    so_far = playing.events()
    unpackings.clear()
    playing.play_until(lambda view: len(view["hand"]["tricks"]) == 2)
    assert playing.events(after=len(so_far))
    assert not unpackings
    assert playing.events()[: len(so_far)] == so_far
    pack()
    rush(playing.id)
    before = stored(playing)
    pack()
    assert (stored(playing), Pack.objects.count(), has_rows(playing)) == (before, 3, False)
    check_log()


def test_a_packed_move_can_be_repeated_but_not_changed(api, unpackings):
    table, made = seat(api, people=4), []
    while len(made) < 12:
        number = table.view()["hand"]["waiting_for"][0]
        made.append((number, first_legal(table.view(number)["you"]["prompt"])))
        table.move(number, **made[-1][1]).ok()
        if len(made) % 3 == 0:
            pack()
    for number, move in made:
        table.move(number, **move).ok()
    assert len(unpackings) == len(made)
    table.move(0, type="play", card="2C", turn=1).refused(409, "turn_over")
    assert not has_rows(table)


def test_answered_turns_stay_read(playing):
    def inboxes():
        turns = Notification.objects.filter(type="your_turn").order_by("pk")
        return [one.notifications() for one in playing.people], list(
            map(notices.last_moved_at, turns)
        )

    before = inboxes()
    turns = [item for inbox in before[0] for item in inbox if item["type"] == "your_turn"]
    assert ({item["read"] for item in turns}, any(before[1])) == ({True, False}, True)
    pack()
    assert inboxes() == before


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"packed_turn": 0}, "seat 0's packed_turn is 0, but the log gives"),
        ({"packed_turn": 9}, "seat 0's packed_turn is 9, but the log gives"),
        ({"is_past": True}, "seat 0's is_past is true, but the log gives false"),
    ],
)
def test_what_packing_notes_on_a_seat_is_checked(playing, wrong, named):
    pack()
    playing.play_until(lambda view: view["hand"]["tricks"])
    check_log()
    Seat.objects.filter(number=0).update(**wrong)
    with pytest.raises(CommandError):
        call_command("check_log", stdout=(said := StringIO()))
    assert named in said.getvalue()


def test_counting_unfinished_matches_reads_no_seat_of_a_packed_one(api, monkeypatch):
    monkeypatch.setattr(UNFINISHED_MATCHES, "most", 1)
    ann = finished(api)[0]
    idle = seat(api, [ann])
    pack()
    assert list(Seat.objects.filter(player=ann.id, is_past=False).values_list("match")) == [
        (idle.id,)
    ]
    with CaptureQueriesContext(connection) as queries:
        ann.post("/matches").refused(409, "cap_reached")
    if connection.vendor == "sqlite":  # PostgreSQL uses no index for so few rows.
        [counting] = [query["sql"] for query in queries if "is_past" in query["sql"]]
        assert "seat_not_past" in str(
            connection.cursor().execute(f"EXPLAIN QUERY PLAN {counting}").fetchall()
        )


def test_ratings_count_packed_moves(api):
    table = seat(api, people=2)
    table.answer(1)
    table.post(1, "leave").ok()
    table.play_until(lambda view: view["hand"]["tricks"])

    def counted():
        return own_shares(load_table(table.id), [1]), hands_with_a_bot(load_table(table.id), [1])

    before = counted()
    assert (0 < before[0][1] < 1, before[1]) == (True, {1: {1}})
    pack()
    assert counted() == before


def test_a_match_can_be_annulled_after_it_is_packed(api, clock):
    table = finished(api)
    pack()
    Panel(api, "moderator").act(match_page(table.id), "annul")
    events = table.events()
    assert [event["type"] for event in events[-2:]] == ["match_finished", "match_annulled"]
    clock.jump(hours=1)
    run_task(TASK)
    assert (table.events(), has_rows(table)) == (events, False)
    check_log()


def test_a_tournament_is_checked_against_packed_matches(api):
    event, entrant = organise(api, "duplicate", hands=1), api.guest()
    event.enter(entrant)
    event.start()
    Panel(api, "moderator").act(match_page(event.rush(entrant)), "annul")
    pack()
    assert "Tournaments checked: 1." in check_log()


def test_packed_events_are_upgraded_on_read(api, monkeypatch):
    table = seat(api)
    pack()
    monkeypatch.setitem(formats.UPGRADES, "hand_dealt", [lambda old: old | {"dealer": 99}])
    assert table.events(0, "hand_dealt")[0]["dealer"] == 99


def test_a_page_unpacks_only_what_it_shows(api, small_packs, unpackings):
    table = finished(api, hands=2)
    pack()
    table[0].get(f"{table.path}/record").ok()
    assert not unpackings
    table.events(after=table.view()["seq"] - 1)
    assert len(unpackings) == 1


def test_the_task_packs_what_ended_an_hour_ago_or_is_idle_for_a_week(api, clock):
    ended, idle, slow = finished(api), seat(api, people=4), seat(api, people=4)

    def with_rows_after(**span):
        clock.jump(**span)
        run_task(TASK)
        return [table for table in (ended, idle, slow) if has_rows(table)]

    assert TASK in SCHEDULE
    assert with_rows_after(minutes=59) == [ended, idle, slow]
    assert with_rows_after(days=6) == [idle, slow]
    assert "Matches packed: 0," in pack(idle_days=7)
    slow.answer(0)
    assert with_rows_after(days=1) == [slow]
    with CaptureQueriesContext(connection) as queries:
        run_task(TASK)
    assert len(queries) == 1
    assert with_rows_after(days=6) == []
    assert not Match.objects.exclude(pack_at=None).exists()


def test_a_run_is_bounded_and_the_next_goes_on(api, clock, small_packs, monkeypatch):
    monkeypatch.setattr(packing, "PACKS_IN_A_RUN", 1)
    finished(api), finished(api)
    clock.jump(hours=1)
    for runs in range(1, 7):
        run_task(TASK)
        assert Pack.objects.count() == runs
    assert not Move.objects.exists()


@pytest.mark.parametrize("days", ["-1", "1.5", "soon", "9" * 20])
def test_odd_days_are_refused(days):
    with pytest.raises(CommandError, match=r"--idle-days: .* is not a whole number from 0 to"):
        pack(days)


def while_querying(table_name, action):
    """Do something once, just before the next query on a table."""
    waiting = [action]

    def intercept(execute, sql, *rest):
        if f'FROM "{table_name}"' in sql and waiting:
            waiting.pop()()
        return execute(sql, *rest)

    return connection.execute_wrapper(intercept)


@pytest.mark.parametrize("before_reading", ["games_move", "games_pack"])
@pytest.mark.parametrize("read", [stored, lambda table: table.events()])
def test_a_reader_that_packing_overtakes_sees_each_move_once(api, before_reading, read):
    table = seat(api, people=4)
    pack()
    table.answer(0)
    expected = read(table)
    with while_querying(before_reading, pack):
        assert read(table) == expected
    assert not has_rows(table)


@pytest.mark.parametrize("rival", ["a packer", "a move"])
def test_a_packer_that_is_overtaken_loses_nothing(api, clock, rival):
    table = seat(api, people=4)
    with while_querying("games_damage", pack if rival == "a packer" else lambda: table.answer(0)):
        pack()
    assert (Pack.objects.count(), has_rows(table)) == (1, rival == "a move")
    check_log()
    clock.jump(days=7)
    run_task(TASK)
    assert not has_rows(table)


def test_rows_stay_unless_the_pack_reads_back_equal(api, monkeypatch):
    table, dump = finished(api), packing.dump_pack
    monkeypatch.setattr(packing, "dump_pack", lambda moves: dump([moves[0], *moves[2:]]))
    with pytest.raises(CommandError, match="Damaged matches: 1"):
        pack()
    assert (has_rows(table), Pack.objects.exists()) == (True, False)


@pytest.mark.parametrize("lost", [0, 3, -1, "snapshot"])
def test_a_damaged_match_keeps_its_rows_and_holds_up_no_other(api, clock, monkeypatch, lost):
    monkeypatch.setattr(packing, "PACKS_IN_A_RUN", 1)
    damaged = finished(api)
    if lost == "snapshot":
        Match.objects.update(snapshot={})
    else:
        QuerySet(Move).filter(pk=list(Move.objects.order_by("first_seq"))[lost].pk).delete()
    damaged[0].get(f"{damaged.path}/events").refused(409, "match_damaged")
    clock.jump(seconds=1)
    sound = finished(api)
    clock.jump(hours=1)
    run_task(TASK)
    run_task(TASK)
    assert list(Pack.objects.values_list("match", flat=True)) == [sound.id]
    with pytest.raises(CommandError, match="Damaged matches: 1"):
        call_command("pack", stdout=(said := StringIO()))
    assert f"Match {damaged.id} is damaged" in said.getvalue()


def flipped(data):
    return bytes(data[:200]) + bytes([bytes(data)[200] ^ 1]) + bytes(data[201:])


@pytest.mark.parametrize(
    ("column", "spoil", "named"),
    [
        ("data", flipped, "is corrupt"),
        ("data", lambda data: data[:-1], "is corrupt"),
        ("version", lambda version: version + 1, "cannot read version 2"),
        ("last_turns", lambda turns: {}, "is misnumbered"),
    ],
)
def test_a_corrupt_pack_is_damage(api, clock, small_packs, column, spoil, named):
    table = finished(api)
    events = table.events()
    pack()
    first = Pack.objects.get(first_seq=1)
    row, sound = QuerySet(Pack).filter(pk=first.pk), getattr(first, column)
    row.update(**{column: spoil(sound)})

    table[0].get(f"{table.path}/events").refused(409, "match_damaged")
    with pytest.raises(CommandError):
        call_command("check_log", "--repair", stdout=(said := StringIO()))
    assert named in said.getvalue()
    clock.advance(minutes=1)
    assert Damage.objects.filter(pk=table.id).exists()
    assert table[0].get("/me/export").ok()["matches"][0]["record"]["hands"]
    snapshot = Match.objects.get().snapshot
    Match.objects.update(snapshot={})
    [salvaged] = table[0].get("/me/export").ok()["damaged_matches"]
    assert salvaged["events"] == events[first.last_seq :]

    Match.objects.update(snapshot=snapshot)
    row.update(**{column: sound})
    clock.advance(hours=1)
    assert (table.events(), Damage.objects.exists()) == (events, False)


def test_only_code_that_knows_of_packs_queries_the_rows():
    """Anything else would miss the moves that have been packed. Use `games.matches.log.reader`."""
    query = re.compile(
        r"\bMove\.(objects|_base_manager)|\.moves\.(?!services|views|planning|serializers)\w|\bmoves__"
    )
    files = [
        path
        for app in ("bots", "config", "games", "players")
        for path in (CHECKOUT / app).rglob("*.py")
    ]
    found = {
        path.relative_to(CHECKOUT)
        for path in files
        if "migrations" not in path.parts and query.search(path.read_text())
    }
    assert found == {
        Path("games/matches", name) for name in ("log/packing.py", "log/reader.py", "notices.py")
    }
