"""Recording a match as it ends, and taking it back.

Rows are locked in this order: the match, then ratings by id, then pairs by id.
"""

from collections.abc import Sequence
from itertools import combinations

from games.engine.events import MatchFinished
from games.matches.models import Away, Match, Seat, SeatKind, Status
from games.matches.table import Table
from games.ratings import skill
from games.ratings.models import Encounter, Pair, Performance, Rating
from games.ratings.stints import Stint, stints_in
from games.ratings.tally import Tally
from players.models import Player

People = dict[int, Player]  # by seat


def record_match(table: Table) -> None:
    tally = Tally(table)
    stints = [stint for stint in stints_in(table) if not stint.player.deleted_at]
    rows = [_performance(table, tally, stint) for stint in stints]
    if table.match.rated:  # It has no substitutes, so no seat has two stints.
        people = {stint.seat: stint.player for stint in stints}
        performances = dict(zip(people, rows, strict=True))
        _rate(table.match, tally, people, performances)
        _record_encounters(table.match, tally, people)
        for seat, performance in performances.items():
            table.seats[seat].rating_change = performance.rating_change
        Seat.objects.bulk_update(table.seats, ["rating_change"])
    Performance.objects.bulk_create(rows)


def take_back(match: Match) -> None:
    """Subtract what a match added. Later matches keep the changes that they made."""
    performances = list(match.performances.all())
    if match.rated:
        ratings = _lock_ratings(match.preset, [row.player_id for row in performances])
        for row in performances:
            if rating := ratings.get(row.player_id):
                _shift(rating, -(row.mu_change or 0), -(row.sigma_change or 0), matches=-1)
        encounters = {encounter.pair_id: encounter for encounter in match.encounters.all()}
        for pair in Pair.objects.filter(pk__in=encounters).select_for_update().order_by("pk"):
            _add_encounter(pair, encounters[pair.pk], times=-1)
        match.encounters.all().delete()
        match.seats.update(rating_change=None)
    match.performances.all().delete()


def _performance(table: Table, tally: Tally, stint: Stint) -> Performance:
    match, seat, hands = table.match, stint.seat, stint.hands
    # Players who can choose when a match ends could stop whenever they are ahead.
    agreed = any(isinstance(event, MatchFinished) and event.agreed for event in table.new_events)
    in_company = sum(other.kind == SeatKind.PLAYER for other in table.seats) > 1
    return Performance(
        match=match,
        player=stint.player,
        ended_at=table.now,
        counted=match.rated or (match.status == Status.FINISHED and not agreed),
        lapsed=in_company and (stint.timeouts > 0 or stint.away == Away.LEFT),
        away=stint.away,
        place=len(tally.sides) if stint.away else tally.place(seat),
        hands=len(hands),
        points=sum(table.state.scores[number - 1][seat] for number in hands),
        moons=sum(number in hands for number in tally.moons[seat]),
        queens=sum(number in hands for number in tally.queens[seat]),
        timeouts=stint.timeouts,
    )


def _rate(match: Match, tally: Tally, people: People, performances: dict[int, Performance]) -> None:
    first_ratings = [
        Rating(player=person, preset=match.preset, automated=person.automated)
        for person in sorted(people.values(), key=lambda person: person.pk)
    ]
    Rating.objects.bulk_create(first_ratings, ignore_conflicts=True)
    locked = _lock_ratings(match.preset, [person.pk for person in people.values()])
    ratings = {seat: locked[person.pk] for seat, person in people.items() if person.pk in locked}
    skills = [  # A deleted player's rating went with the account.
        ratings[seat].skill if seat in ratings else skill.NEWCOMER
        for seat in range(tally.rules.players)
    ]
    weight = skill.weight_of(tally.rules.max_hands)
    changes = skill.changes(skills, tally.sides, tally.side_places, tally.away, weight)
    for seat, rating in ratings.items():
        row, change, before = performances[seat], changes[seat], rating.points
        _shift(rating, change.mu, change.sigma, matches=1)
        row.mu_change, row.sigma_change = change.mu, change.sigma
        row.rating_change = rating.points - before


def _lock_ratings(preset: str, player_ids: Sequence[str]) -> dict[str, Rating]:
    ratings = Rating.objects.filter(preset=preset, player__in=player_ids)
    return {rating.player_id: rating for rating in ratings.select_for_update().order_by("pk")}


def _shift(rating: Rating, mu: int, sigma: int, matches: int) -> None:
    rating.mu += mu
    rating.sigma += sigma
    rating.matches += matches
    rating.points = rating.skill.points
    rating.save()


def _record_encounters(match: Match, tally: Tally, people: People) -> None:
    seats = {person.pk: seat for seat, person in people.items()}
    met = [
        (first, second)
        for first, second in combinations(sorted(seats), 2)
        if tally.choices.are_opponents(seats[first], seats[second])
    ]
    Pair.objects.bulk_create(
        [Pair(first_id=first, second_id=second) for first, second in met], ignore_conflicts=True
    )
    at_table = Pair.objects.filter(first__in=seats, second__in=seats)
    encounters = []
    for pair in at_table.select_for_update().order_by("pk"):
        if (pair.first_id, pair.second_id) in met:
            given, expected = tally.choices.between(seats[pair.first_id], seats[pair.second_id])
            encounters.append(Encounter(match=match, pair=pair, given=given, expected=expected))
            _add_encounter(pair, encounters[-1], times=1)
    Encounter.objects.bulk_create(encounters)


def _add_encounter(pair: Pair, encounter: Encounter, times: int) -> None:
    pair.matches += times
    pair.given += times * encounter.given
    pair.expected += times * encounter.expected
    pair.save()
