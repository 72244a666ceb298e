"""Recording a match as it ends, and taking it back.

Rows are locked in this order: the match, then ratings by id, then pairs by id.
"""

from collections.abc import Sequence
from itertools import combinations

from django.db.models import Count

from games.engine.events import MatchFinished
from games.matches.models import Away, Match, Seat, SeatKind, Status
from games.matches.table import Table
from games.ratings import skill
from games.ratings.models import Encounter, Pair, Performance, Rating
from games.ratings.stints import Stint, hands_with_a_bot, stints_in
from games.ratings.tally import Tally
from players.models import Player

People = dict[int, Player]  # by seat
Pairs = dict[tuple[int, int], Pair]  # by the seats of `first` and `second`


def record_match(table: Table) -> None:
    tally = Tally(table)
    stints = [stint for stint in stints_in(table) if not stint.player.deleted_at]
    with_a_bot = hands_with_a_bot(table, tally.absent)
    rows = [_performance(table, tally, stint, with_a_bot[stint.seat]) for stint in stints]
    if table.match.rated:  # It has no substitutes, so no seat has two stints.
        people = {stint.seat: stint.player for stint in stints}
        performances = dict(zip(people, rows, strict=True))
        ratings = _lock_ratings_of(table.match.preset, people)
        pairs = _lock_pairs(tally, people)
        _rate(tally, ratings, performances, _recent(table, tally, people, pairs))
        _record_encounters(table, tally, pairs)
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
                change = skill.Change(row.mu_change or 0, row.sigma_change or 0, row.played)
                _shift(rating, change, times=-1)
        encounters = {encounter.pair_id: encounter for encounter in match.encounters.all()}
        for pair in Pair.objects.filter(pk__in=encounters).select_for_update().order_by("pk"):
            _add_encounter(pair, encounters[pair.pk], times=-1)
        match.encounters.all().delete()
        match.seats.update(rating_change=None)
    match.performances.all().delete()


def _performance(table: Table, tally: Tally, stint: Stint, with_a_bot: set[int]) -> Performance:
    match, seat, hands = table.match, stint.seat, stint.hands - with_a_bot
    absent = bool(stint.away) or seat in tally.absent
    # A substitute who sat down late has not earned the seat's place, but has forfeited nothing.
    came_late = absent and stint.is_substitute and not stint.away
    # Players who can choose when a match ends could stop whenever they are ahead.
    agreed = any(isinstance(event, MatchFinished) and event.agreed for event in table.new_events)
    in_company = sum(other.kind == SeatKind.PLAYER for other in table.seats) > 1
    return Performance(
        match=match,
        player=stint.player,
        ended_at=table.now,
        counted=match.rated or (match.status == Status.FINISHED and not agreed and not came_late),
        lapsed=in_company and (stint.timeouts > 0 or stint.away == Away.LEFT),
        away=stint.away,
        absent=absent,
        side=seat % len(tally.sides),
        place=len(tally.sides) if absent else tally.place(seat),
        hands=len(hands),
        points=sum(table.state.scores[number - 1][seat] for number in hands),
        moons=sum(number in hands for number in tally.moons[seat]),
        queens=sum(number in hands for number in tally.queens[seat]),
        timeouts=stint.timeouts,
    )


def _recent(table: Table, tally: Tally, people: People, pairs: Pairs) -> skill.Recent:
    since = table.now - skill.REMEMBERED
    encounters = Encounter.objects.filter(pair__in=pairs.values(), ended_at__gte=since)
    met = dict(encounters.values_list("pair").annotate(Count("pk")))
    stayers = [person for seat, person in people.items() if seat not in tally.absent]
    walkovers = Performance.objects.filter(player__in=stayers, ended_at__gte=since, walkover=True)
    had = dict(walkovers.values_list("player").annotate(Count("pk"))) if tally.absent else {}
    return skill.Recent(
        meetings={frozenset(seats): met.get(pair.pk, 0) for seats, pair in pairs.items()},
        walkovers={seat: had.get(person.pk, 0) for seat, person in people.items()},
    )


def _rate(
    tally: Tally,
    ratings: dict[int, Rating],
    performances: dict[int, Performance],
    recent: skill.Recent,
) -> None:
    skills = [  # A deleted player's rating went with the account.
        ratings[seat].skill if seat in ratings else skill.NEWCOMER
        for seat in range(tally.rules.players)
    ]
    length = skill.Length(agreed=tally.rules.max_hands, scored=tally.hands)
    changes = skill.changes(skills, tally.sides, tally.side_places, tally.absent, length, recent)
    for seat, rating in ratings.items():
        row, change, before = performances[seat], changes[seat], rating.points
        _shift(rating, change, times=1)
        row.mu_change, row.sigma_change = change.mu, change.sigma
        row.played, row.walkover = change.played, change.walkover
        row.rating_change = rating.points - before


def _lock_ratings_of(preset: str, people: People) -> dict[int, Rating]:
    """By seat. A newcomer's is made first."""
    first_ratings = [
        Rating(player=person, preset=preset, automated=person.automated)
        for person in sorted(people.values(), key=lambda person: person.pk)
    ]
    Rating.objects.bulk_create(first_ratings, ignore_conflicts=True)
    locked = _lock_ratings(preset, [person.pk for person in people.values()])
    return {seat: locked[person.pk] for seat, person in people.items() if person.pk in locked}


def _lock_ratings(preset: str, player_ids: Sequence[str]) -> dict[str, Rating]:
    ratings = Rating.objects.filter(preset=preset, player__in=player_ids)
    return {rating.player_id: rating for rating in ratings.select_for_update().order_by("pk")}


def _shift(rating: Rating, change: skill.Change, times: int) -> None:
    rating.mu += times * change.mu
    rating.sigma += times * change.sigma
    rating.played += times * change.played
    rating.matches += times
    rating.points = rating.skill.points
    rating.save()


def _lock_pairs(tally: Tally, people: People) -> Pairs:
    """Every two opponents. A pair who meet for the first time is made first."""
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
    return {
        (seats[pair.first_id], seats[pair.second_id]): pair
        for pair in at_table.select_for_update().order_by("pk")
        if (pair.first_id, pair.second_id) in met
    }


def _record_encounters(table: Table, tally: Tally, pairs: Pairs) -> None:
    encounters = []
    for seats, pair in pairs.items():
        given, expected = tally.choices.between(*seats)
        encounter = Encounter(
            match=table.match, pair=pair, ended_at=table.now, given=given, expected=expected
        )
        _add_encounter(pair, encounter, times=1)
        encounters.append(encounter)
    Encounter.objects.bulk_create(encounters)


def _add_encounter(pair: Pair, encounter: Encounter, times: int) -> None:
    pair.matches += times
    pair.given += times * encounter.given
    pair.expected += times * encounter.expected
    pair.save()


def discount_tournament(player: Player, tournament_id: str) -> None:
    """Take its matches out of a disqualified player's statistics, and so out of head to head."""
    player.performances.filter(match__tournament_id=tournament_id).update(counted=False)
