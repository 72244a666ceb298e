"""In a set, the totals lack the open hands, and the match cannot end before the set does."""

from dataclasses import replace

import pytest
from hypothesis import given

from bots.coach.advice import hint, review
from bots.fast.position import Position
from bots.strategies import choose
from bots.strategies.match_sense import verdict
from games.engine.commands import Moon, Play
from games.engine.events import HandScored, MatchFinished
from games.engine.view import view
from tests.bots.situations import do_not_end_a_lost_match, situations
from tests.kit.positions import play_out, random_match, short_position
from tests.kit.random_rules import random_rules, seeded, seeds

MOON = "TC JC QC KC AC | 2D 3D 4D 5D QS | 6D 7D 8D 9D 2H"  # seat 0 shoots, for 14 points


def placed(seen, *, hand, scored, at_once=12, max_hands=12, totals=None):
    """The same cards as this hand of a match, when so many have been scored."""
    totals = totals or [seat.total for seat in seen.seats]
    return replace(
        seen,
        rules=replace(seen.rules, hands_at_once=at_once, max_hands=max_hands),
        hand=replace(seen.hand, number=hand),
        seats=tuple(replace(seat, total=totals[seat.seat]) for seat in seen.seats),
        scores=((0,) * seen.rules.players,) * scored,
    )


def odds(seen):
    return Position.of(seen).odds


@pytest.fixture(scope="module")
def near_the_end():
    """The queen would put the trick's winner over the target, with this seat behind."""
    return [seen for seen, _ in situations(do_not_end_a_lost_match, 6)]


def test_the_last_hand_of_a_fresh_set_is_weighed_as_a_first_hand_is(near_the_end):
    level = {"seen": near_the_end[0], "scored": 0, "totals": (0, 0, 0, 0)}
    last, first = odds(placed(hand=12, **level)), odds(placed(hand=1, at_once=1, **level))

    assert not last["can_end"]
    assert (last["hands_left"], last["urgency"]) == (11, first["urgency"])
    assert last["aims"] == pytest.approx(first["aims"])


def test_the_last_hand_to_be_scored_is_the_decider(near_the_end):
    in_a_set, alone = (placed(near_the_end[0], hand=12, scored=11, at_once=n) for n in (12, 1))

    assert odds(in_a_set)["can_end"]
    assert odds(in_a_set) == odds(alone)


def test_a_lead_is_safer_the_fewer_hands_are_open(near_the_end):
    past_the_target = {"hand": 12, "totals": (40, 60, 80, 110)}
    chances = [
        odds(placed(near_the_end[0], scored=scored, **past_the_target))["chances"][0]
        for scored in (4, 7, 10)
    ]

    assert chances == sorted(set(chances))


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(("hand", "scored"), [(5, 4), (8, 4)], ids=["first open", "last dealt"])
def test_the_queen_is_not_kept_for_fear_of_an_end_that_cannot_come(
    near_the_end, level, hand, scored
):
    def queens_dropped(**where):
        views = [placed(seen, max_hands=100, **where) for seen in near_the_end]
        return [choose(level, seen, 0) for seen in views].count(Play("QS"))

    assert queens_dropped(hand=8, scored=7, at_once=4) == 0
    assert queens_dropped(hand=hand, scored=scored, at_once=4) == len(near_the_end)


def moon_prompt(mode):
    return view(play_out(short_position(MOON, moon=mode)), 0)


def test_a_moon_that_cannot_end_the_match_is_taken_in_full():
    def choice(hand):
        seen = placed(moon_prompt("free"), hand=hand, scored=hand - 1, **four_with((80, 90, 40)))
        return choose("easy", seen, 0)

    assert (choice(3), choice(4)) == (Moon(14, 14), Moon(14, 9))


def four_with(totals):
    return {"at_once": 4, "max_hands": 100, "totals": totals}


@pytest.mark.parametrize(
    ("totals", "at_the_end"), [((50, 90, 40), "wins_match"), ((70, 90, 40), "keeps_match_alive")]
)
def test_the_coach_says_what_a_moon_does_to_the_match_only_as_a_set_ends(totals, at_the_end):
    def reason(hand):
        seen = placed(moon_prompt("choose"), hand=hand, scored=hand - 1, **four_with(totals))
        return hint(seen)["reason_code"]

    assert (reason(3), reason(4)) == ("gains_ground", at_the_end)


@pytest.mark.parametrize(
    ("hand", "scored", "code"), [(4, 3, "loses_match"), (4, 2, "takes_card"), (3, 2, "takes_card")]
)
def test_a_card_is_said_to_lose_the_match_only_if_no_other_hand_is_open(hand, scored, code):
    state = short_position("2C 5C KC 2S AS | 3C 6C 3S QS 2H | 4C 7C 4S 5S 3H", "2C 6C 4C QS 4S")
    seen = placed(view(state, 0), hand=hand, scored=scored, **four_with((90, 20, 20)))

    assert review(seen, Play("AS"))["risk"]["code"] == code


@seeded(12)
@given(random_rules(max_hands=5), seeds)
def test_a_verdict_is_given_only_where_the_engine_would_end_the_match(rules, seed):
    rules, before = replace(rules, hands_at_once=2 + seed % 2, reset_at_target=False), None
    for state, happened in random_match(rules, seed):
        scored = [event for event in happened if isinstance(event, HandScored)]
        if scored:
            totals = scored[0].totals[: rules.sides]
            said = verdict(view(before, 0, scored[0].hand), totals, 0)
            ended = len(scored) == 1 and isinstance(happened[-1], MatchFinished)
            assert bool(said) == ended
            assert not ended or (said > 0) == (0 in state.result.winners)
        before = state
