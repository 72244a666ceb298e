"""The figures of a contest, for programs and for people."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import mean, stdev
from typing import Any

from rich.console import Group
from rich.table import Table
from rich.text import Text

from bots.arena.contest import A, B, Contest, seatings
from bots.arena.rounds import Round, Tally


def summary(contest: Contest, rounds: Sequence[Round]) -> dict[str, Any]:
    """The figures. Standard errors are over rounds, as a deal's seatings are not independent."""
    tables = len(seatings(contest.rules))
    advantages = [Fraction(b.points, b.hands) - Fraction(a.points, a.hands) for a, b in rounds]
    figures = {
        "preset": contest.preset,
        "rules": contest.rules.to_json(),
        "seed": contest.seed,
        contest.units: len(rounds),
        "seatings": tables,
        "hands": sum(a.hands + b.hands for a, b in rounds) // contest.rules.players,
        "complete": len(rounds) == contest.rounds,
        "advantage": float(mean(advantages)),
        "standard_error": _standard_error(advantages),
    }
    if contest.whole_matches:
        win_rates = [a.wins / tables for a, _ in rounds]
        figures["win_rate"] = float(mean(win_rates))
        figures["win_rate_standard_error"] = _standard_error(win_rates)
    for key, player in (("a", A), ("b", B)):
        figures[key] = _player(contest.names[player], [tallies[player] for tallies in rounds])
    return figures


def _standard_error(samples: Sequence[Fraction]) -> float | None:
    return stdev(map(float, samples)) / sqrt(len(samples)) if len(samples) > 1 else None


def _player(name: str, tallies: Sequence[Tally]) -> dict[str, Any]:
    decisions = sum(tally.decisions for tally in tallies)
    cpu_seconds = sum(tally.cpu_seconds for tally in tallies)
    longest = max(tally.longest_cpu_seconds for tally in tallies)
    return {
        "name": name,
        "points_per_hand": sum(t.points for t in tallies) / sum(t.hands for t in tallies),
        "moons": sum(tally.moons for tally in tallies),
        "decisions": decisions,
        "cpu_ms_mean": round(1000 * cpu_seconds / decisions, 4) if decisions else None,
        "cpu_ms_max": round(1000 * longest, 4) if decisions else None,
    }


def as_text(contest: Contest, figures: dict[str, Any]) -> Group:
    played = f"{figures[contest.units]:,}"
    if not figures["complete"]:
        played += f" of {contest.rounds:,}"
    heading = (
        f"{contest.preset}, {contest.rules.players} players, seed {contest.seed}: {played} "
        f"{contest.unit if contest.rounds == 1 else contest.units} "
        f"in {figures['seatings']} seatings, {figures['hands']:,} hands"
    )
    error = _figure(figures["standard_error"], ".2f")
    verdict = f"A's advantage: {figures['advantage']:+.2f} ± {error} points a hand"
    if contest.whole_matches:
        error = _figure(figures["win_rate_standard_error"], ".1%")
        verdict += f"\nA's win rate: {figures['win_rate']:.1%} ± {error}"
    return Group(Text(heading), _players_table(figures), Text(verdict, style="bold"))


def _players_table(figures: dict[str, Any]) -> Table:
    table = Table("")
    table.add_column("Player", overflow="fold")
    for heading in ("Points a hand", "Moons", "CPU ms, mean", "CPU ms, most"):
        table.add_column(heading, justify="right")
    for key in "ab":
        player = figures[key]
        table.add_row(
            key.upper(),
            Text(player["name"]),
            f"{player['points_per_hand']:.2f}",
            f"{player['moons']:,}",
            _figure(player["cpu_ms_mean"], ".3f"),
            _figure(player["cpu_ms_max"], ".1f"),
        )
    return table


def _figure(value: float | None, layout: str) -> str:
    return "n/a" if value is None else format(value, layout)
