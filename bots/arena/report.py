"""The figures of a contest, for programs and for people."""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot, sqrt
from statistics import mean, stdev
from typing import Any, TypeAlias

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bots.arena.contest import A, B, Contest, Pairing, seatings
from bots.arena.rounds import Round, Tally

Samples: TypeAlias = dict[str, list[Fraction]]  # for each measure, its value in each round
Estimates: TypeAlias = dict[str, float | None]  # each measure, and its standard error

_ERROR_KEYS = {"advantage": "standard_error", "win_rate": "win_rate_standard_error"}
_COLUMNS = {"a": "A", "b": "B", "difference": "A less B"}


def summary(contest: Contest, rounds: Sequence[Round]) -> dict[str, Any]:
    """The figures. Standard errors are over rounds, as a deal's seatings are not independent."""
    by_letter: dict[str, list[Tally]] = {"a": [], "b": [], "c": []}
    for played in rounds:
        for pairing, tallies in played.items():
            for letter, tally in zip(pairing.letters, tallies, strict=True):
                by_letter[letter].append(tally)
    seat_hands = sum(tally.hands for tallies in by_letter.values() for tally in tallies)
    figures = {
        "preset": contest.preset,
        "rules": contest.rules.to_json(),
        "seed": contest.seed,
        contest.units: len(rounds),
        "seatings": len(seatings(contest.rules)),
        "hands": seat_hands // contest.rules.players,
        "complete": len(rounds) == contest.rounds,
    }
    if contest.opponents:
        against = [_comparison(contest, rounds, opponent) for opponent in contest.opponents]
        figures["against"] = against
        figures["mean"] = {key: _mean_of([row[key] for row in against]) for key in _COLUMNS}
    else:
        figures |= _estimates(_samples(contest, rounds, Pairing(contest.names)))
    for letter, name in zip("ab", contest.names, strict=True):
        figures[letter] = _player(name, by_letter[letter])
    return figures


def _samples(contest: Contest, rounds: Sequence[Round], pairing: Pairing) -> Samples:
    """How the pairing's first player did against its second."""
    tallies = [played[pairing] for played in rounds]
    advantages = [Fraction(b.points, b.hands) - Fraction(a.points, a.hands) for a, b in tallies]
    if not contest.whole_matches:
        return {"advantage": advantages}
    tables = len(seatings(contest.rules))
    return {"advantage": advantages, "win_rate": [a.wins / tables for a, _ in tallies]}


def _comparison(contest: Contest, rounds: Sequence[Round], opponent: str) -> dict[str, Any]:
    a, b = (_samples(contest, rounds, contest.pairing(player, opponent)) for player in (A, B))
    # Subtracting deal by deal takes the luck that A and B shared out of the error.
    difference = {key: [x - y for x, y in zip(a[key], b[key], strict=True)] for key in a}
    return {
        "name": opponent,
        "a": _estimates(a),
        "b": _estimates(b),
        "difference": _estimates(difference),
    }


def _estimates(samples: Samples) -> Estimates:
    estimates: Estimates = {}
    for key, values in samples.items():
        estimates[key] = float(mean(values))
        estimates[_ERROR_KEYS[key]] = _standard_error(values)
    return estimates


def _mean_of(estimates: Sequence[dict[str, Any]]) -> Estimates:
    """The mean over opponents. Each has deals of its own, so their errors are independent."""
    means: Estimates = {}
    for key in estimates[0]:
        values = [each[key] for each in estimates]
        if key in _ERROR_KEYS.values():
            means[key] = None if None in values else hypot(*values) / len(values)
        else:
            means[key] = mean(values)
    return means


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
    results = _comparisons(contest, figures) if contest.opponents else [_verdict(contest, figures)]
    return Group(_heading(contest, figures), _players_table(figures), *results)


def _heading(contest: Contest, figures: dict[str, Any]) -> Text:
    played = f"{figures[contest.units]:,}"
    if not figures["complete"]:
        played += f" of {contest.rounds:,}"
    played += f" {contest.unit if contest.rounds == 1 else contest.units}"
    if contest.opponents:
        played += " for each opponent,\nplayed by A and by B"
    return Text(
        f"{contest.preset}, {contest.rules.players} players, seed {contest.seed}: {played} "
        f"in {figures['seatings']} seatings, {figures['hands']:,} hands"
    )


def _verdict(contest: Contest, figures: dict[str, Any]) -> Text:
    verdict = f"A's advantage: {_with_error(figures, 'advantage', '+.2f')} points a hand"
    if contest.whole_matches:
        verdict += f"\nA's win rate: {_with_error(figures, 'win_rate', '.1%')}"
    return Text(verdict, style="bold")


def _comparisons(contest: Contest, figures: dict[str, Any]) -> list[RenderableType]:
    parts: list[RenderableType] = [
        Text("Advantage, in points a hand", style="bold"),
        _comparison_table(figures, "advantage", "+.2f"),
    ]
    if contest.whole_matches:
        parts += [Text("Win rate", style="bold"), _comparison_table(figures, "win_rate", ".1%")]
    return parts


def _comparison_table(figures: dict[str, Any], measure: str, layout: str) -> Table:
    table = Table(show_footer=len(figures["against"]) > 1)
    table.add_column("Against", "Mean", overflow="fold")
    for key, heading in _COLUMNS.items():
        footer = _with_error(figures["mean"][key], measure, layout)
        table.add_column(heading, footer, justify="right")
    for row in figures["against"]:
        cells = (_with_error(row[key], measure, layout) for key in _COLUMNS)
        table.add_row(Text(row["name"]), *cells)
    return table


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


def _with_error(estimates: Estimates, measure: str, layout: str) -> str:
    error = _figure(estimates[_ERROR_KEYS[measure]], layout.removeprefix("+"))
    return f"{_figure(estimates[measure], layout)} ± {error}"


def _figure(value: float | None, layout: str) -> str:
    return "n/a" if value is None else format(value, layout)
