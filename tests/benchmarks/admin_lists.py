"""The admin's lists with 100,000 matches.

A page's time is the whole of Django's work on it, from the session to the rendered HTML.
"""

import io
import statistics
import time

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

MATCHES, LIVE, PLAYERS, REPORTS, AUDIT_ENTRIES, PAIRS = 100_000, 3000, 50_000, 5000, 20_000, 200_000
DAYS, ROUNDS, TARGET_MS = 90, 5, 300
OWN_MATCHES = 1000
BUSIEST = "player-0"  # sits in every twentieth match

PAGES = [
    "",
    "signs/",
    "reports/report/",
    "reports/report/?state=all",
    f"reports/report/?state=all&q={BUSIEST}",
    "games/match/",
    "games/match/?p=2000",
    "games/match/?state=live",
    "games/match/?state=stalled",
    "games/match/?state=annulled",
    "games/match/?state=finished&kind=rated",
    "games/match/?q=c4ca4238",
    "games/match/?q=ABCD-EFGH-JK",
    f"games/match/?q={BUSIEST}",
    "games/match/?q=Player 123",
    "games/match/?q=Player",  # Every player has this in their name.
    "players/player/",
    "players/player/?state=suspended",
    "players/player/?q=Player 123",
    "players/player/?q=Player",
    "moderation/auditentry/",
    f"moderation/auditentry/?q={BUSIEST}",
    "moderation/auditentry/?q=Player",
]


def key(number):
    return f"left(md5(({number})::text), 20)"


def seated(match, seat):
    spread = f"1 + (({match}) * 7 + ({seat}) * 12347) % {PLAYERS - 1}"
    return key(f"CASE WHEN ({match}) % 20 = 0 AND {seat} = 0 THEN 0 ELSE {spread} END")


def age(number, of):
    return f"now() - interval '{DAYS} days' * ({number}) / {of}"


def copy(row, first, last, **columns):
    """Copy a row for each `n` in a range. `columns` are SQL for whatever differs."""
    meta = row._meta
    names = [field.column for field in meta.concrete_fields if not field.auto_created]
    values = [columns.get(name, f't."{name}"') for name in names]
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO {meta.db_table} ("{'", "'.join(names)}") SELECT {", ".join(values)}
            FROM {meta.db_table} t, generate_series({first}, {last}) n WHERE t.id = '{row.pk}'"""
        )


def rows(model):
    return apps.get_model(model).objects


def fill():
    """Multiply the demo's rows, so that each has the size of a real one."""
    call_command("demo", stdout=io.StringIO())
    with connection.cursor() as cursor:  # Checking foreign keys would be most of the work.
        cursor.execute("SET session_replication_role = replica")
    finished = rows("games.Match").filter(status="finished").latest("seq")
    name = "'player-' || n"
    player = {"username": name, "username_key": name, "display_name": "'Player ' || n"}
    player |= {"skeleton": name, "lower_skeleton": name}
    someone = finished.seats.first()
    copy(someone.player, 0, PLAYERS - 1, id=key("n"), created_at=age("n", PLAYERS), **player)
    match = {"id": key("n"), "created_at": age("n", MATCHES), "invite_code": "''"}
    copy(rows("games.Match").filter(status="active").latest("seq"), 0, LIVE - 1, **match)
    copy(finished, LIVE, MATCHES - 1, ended_at=age(f"n - {LIVE}", MATCHES), **match)
    seat = {"match_id": key("n / 4"), "player_id": seated("n / 4", "n % 4")}
    copy(someone, 0, 4 * MATCHES - 1, number="n % 4", **seat)
    lapse = {"lapsed": "n % 11 = 0", "timeouts": "CASE WHEN n % 11 = 0 THEN n % 9 ELSE 0 END"}
    result = seat | lapse | {"ended_at": age(f"n / 4 - {LIVE}", MATCHES)}
    copy(finished.performances.first(), 4 * LIVE, 4 * MATCHES - 1, **result)
    pair = {"first_id": key(f"n % {PLAYERS}"), "second_id": key("n / 4"), "matches": "1 + n % 6"}
    pair |= {"given": "90 + n % 800", "expected": "200"}
    copy(finished.encounters.first().pair, 0, PAIRS - 1, **pair)
    about = {"match_id": key("n * 4"), "player_id": seated("n * 4", 0)}
    report = about | {"id": key("n"), "created_at": age("n", REPORTS)}
    copy(rows("reports.Report").filter(resolved_at=None).first(), 0, 499, **report)
    copy(rows("reports.Report").exclude(resolved_at=None).first(), 500, REPORTS - 1, **report)
    copy(rows("moderation.AuditEntry").first(), 0, AUDIT_ENTRIES - 1, **about)
    # The moderator plays too, so the rule of conflict of interest has rows to leave out.
    own = rows("games.Seat").filter(number=1).order_by("match")
    moderator = rows("players.Player").get(is_staff=True)
    rows("games.Seat").filter(pk__in=own.values("pk")[:OWN_MATCHES]).update(player=moderator)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


async def measure(rig):
    rig.use_new_database()
    fill()
    client = Client(headers={"Host": "localhost"})
    client.force_login(rows("players.Player").get(is_staff=True))
    for page in PAGES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/admin/{page}").status_code == 200, page
        count, times = len(queries), []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            client.get(f"/admin/{page}")
            times.append(1000 * (time.perf_counter() - began))
        rig.report(f"/admin/{page}, {count} queries", statistics.median(times), " ms", TARGET_MS)
