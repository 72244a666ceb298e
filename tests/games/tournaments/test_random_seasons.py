"""The rules of the standings, held over seasons in which anything can happen.

The expected standings are worked out here from the matches' totals and from what each entrant did.
"""

import math
from collections import Counter, defaultdict
from random import Random

import pytest

from tests.kit.panel import Panel, match_page, tournament_page
from tests.kit.tournaments import advance, check_log, organise, people_at, rush

ROUNDS = 4


class Season:
    def __init__(self, api, seed):
        self.api, self.dice, self.panel = api, Random(seed), Panel(api, "mod")
        entrants = self.dice.randint(4, 9)
        self.event = organise(api, "swiss", entrants, rounds=ROUNDS, hands=1, round_every_days=7)
        self.results = {}  # by match: each seat's player and total, which is None if they were away
        self.struck_out = set()

    def happens(self, chance):
        return self.dice.random() < chance

    def status_of(self, client):
        """None for someone who left without having played, and so cannot see the event."""
        answer = self.event.get("", client)
        return answer.ok()["you"]["status"] if answer.status == 200 else None

    def play_round(self, number):
        event, skipping = self.event, set()
        if self.happens(0.5):
            event.enter(self.api.guest())
        for client in event.entrants:
            if self.status_of(client) in ("left", "withdrawn") and self.happens(0.5):
                event.join(client).ok()
        entered = [client for client in event.entrants if self.status_of(client) == "entered"]
        for client in entered[1:]:  # One stays to the end, so that the season does too.
            if self.happens(0.15):
                event.sit_out(client, number).ok()
                skipping.add(client.id)
        tables = event.act(f"rounds/{number}/start").tables(number)
        seated = sorted(who for table in tables for who in people_at(table))
        assert seated == sorted({client.id for client in entered} - skipping)
        for table in tables:
            self.play_table(table)
        advance()

    def play_table(self, table):
        event, match_id, away = self.event, table["match"], set()
        for client in event.entrants[1:]:
            if client.id in people_at(table) and self.happens(0.25):
                away.add(client.id)
                self.go_away(client, match_id)
        rush(match_id, seed=self.dice.random())
        (ended,) = (each for each in event.tables() if each["match"] == match_id)
        seats = [
            (seat["player"] and seat["player"]["id"], seat["total"]) for seat in ended["seats"]
        ]
        self.results[match_id] = [(who, None if who in away else total) for who, total in seats]

    def go_away(self, client, match_id):
        event, how = self.event, self.dice.choice(["match", "match", "event", "removed"])
        if how == "removed":
            event.organiser.delete(f"{event.path}/entrants/{client.id}").ok()
            self.struck_out.add(client.id)
        else:
            client.post(f"{event.path if how == 'event' else f'/matches/{match_id}'}/leave").ok()
        advance()

    def moderate(self):
        if self.happens(0.5):
            match_id = self.dice.choice(list(self.results))
            self.panel.act(match_page(match_id), "annul")
            del self.results[match_id]
        else:
            ranks = self.event.ranks()
            who = self.dice.choice(
                [each.id for each in self.event.entrants[1:] if each.id in ranks]
            )
            self.panel.act(tournament_page(self.event.id), "disqualify", player_id=who)
            self.struck_out.add(who)
        advance()

    def merits(self):
        """What ranks each player who has a result. Lower is better."""
        points, absences, totals = Counter(), Counter(), defaultdict(list)
        for seats in self.results.values():
            marks = [math.inf if total is None else total for _, total in seats]
            for who, total in seats:
                absences[who] += total is None
                if total is not None:
                    points[who] += sum(mark > total for mark in marks)
                    points[who] += (marks.count(total) - 1) / 2
                    totals[who].append(total)
        means = {who: sum(each) / len(each) for who, each in totals.items()}
        return {who: (-points[who], absences[who], means.get(who, math.inf)) for who in absences}

    def check_standings(self):
        lines, known = self.event.lines(), self.merits()
        assert not lines.keys() & self.struck_out
        assert known.keys() - {None} - self.struck_out <= lines.keys()
        merits = {who: known.get(who, (0, 0, math.inf)) for who in lines}
        for who, line in lines.items():
            assert (-line["score"], line["absences"]) == merits[who][:2]
            assert line["rank"] == 1 + sum(other < merits[who] for other in merits.values())

    def check_tables(self):
        for table in (each for number in range(ROUNDS) for each in self.event.tables(number + 1)):
            seats = self.results.get(table["match"], [(None, None)] * 4)
            present = [total for _, total in seats if total is not None]
            is_deserted = all(total is None for who, total in seats if who)
            assert [seat["place"] for seat in table["seats"]] == [
                None
                if total is None or is_deserted or who in self.struck_out
                else 1 + sum(other < total for other in present)
                for who, total in seats
            ]

    def check_notices(self, moves):
        ranks = self.event.ranks()
        for client in self.event.entrants:
            told = client.notifications("tournament_finished", "place_changed")
            if client.id in ranks:
                assert {(each["rank"], each["out_of"]) for each in told} == {
                    (ranks[client.id], len(ranks))
                }
                assert len(told) == 1 + moves[client.id]
            else:
                assert not any("rank" in each for each in told)
            status = self.status_of(client)
            if status in ("withdrawn", "removed", "disqualified"):
                kind = "withdrawn" if status == "withdrawn" else "removed"
                assert client.notifications(f"tournament_{kind}")


@pytest.mark.parametrize("seed", range(6))
def test_standings_tables_and_notices_agree_through_a_season(api, seed):
    season, moves = Season(api, seed), Counter()
    for number in range(1, ROUNDS + 1):
        season.play_round(number)
        season.check_standings()
    assert season.event.view()["status"] == "finished"
    for _ in range(2):
        before = season.event.ranks()
        season.moderate()
        season.check_standings()
        moves.update(who for who, rank in season.event.ranks().items() if rank != before[who])
    season.check_tables()
    season.check_notices(moves)
    check_log()
