import pytest

from games.engine.presets import resolve_rules
from games.engine.tricks import Trick
from games.matches.formats import load_tricks
from games.matches.models import Hand
from games.ratings import signs
from games.ratings.models import Pair
from games.ratings.penalty_choices import PenaltyChoices
from players.models import Player
from tests.kit.rated import desert, members, play_out, rated_table
from tests.kit.tables import seat


def test_walking_out_on_people_again_and_again_is_a_sign(api, clock, django_assert_num_queries):
    quitter, loner = api.guest(), api.guest()
    for _ in range(signs.MIN_ABANDONED):
        assert signs.absentees() == []
        desert(seat(api, people=[quitter, api.guest()]))
        desert(seat(api, people=[loner]))
    play_out(seat(api, people=[quitter], rules={"max_hands": 1}))
    with django_assert_num_queries(3):
        (sign,) = signs.absentees()
    assert (sign.player.pk, sign.matches, sign.abandoned) == (quitter.id, 4, 3)
    assert signs.absentees(player=sign.player) == [sign]
    assert signs.absentees(player=Player.objects.get(pk=loner.id)) == []
    clock.advance(days=31)
    assert signs.absentees() == []


def test_repeated_timeouts_are_a_sign(api, clock, monkeypatch):
    monkeypatch.setattr(signs, "MIN_TIMEOUTS", 2)
    slow = api.guest()
    for _ in range(2):
        assert signs.absentees() == []
        table = seat(api, people=[slow, api.guest()], turn_seconds=60, rules={"max_hands": 1})
        table.answer(1)
        clock.advance(seconds=61)
        play_out(table)
    (sign,) = signs.absentees()
    assert (sign.player.pk, sign.abandoned, sign.timeouts) == (slow.id, 0, 2)


def choices_in(*tricks, preset="classic_hearts"):
    """The last tricks of a hand. Each is a leader, and the cards as played."""
    choices = PenaltyChoices(resolve_rules(preset))
    choices.add_hand([Trick(leader, tuple(cards.split()), None, 0) for leader, cards in tricks])
    return choices


def test_a_queen_kept_from_a_friend_and_given_to_another_counts_as_sparing():
    choices = choices_in((0, "AD 2C 3D 4D"), (2, "AC 4C 5C QS"), (2, "KC 6C 7C 2S"))
    assert choices.between(0, 1) == (0, 13)
    assert choices.between(1, 2) == (13, 0)


def test_what_was_forced_says_nothing():
    followed_suit = choices_in((0, "AD 2D 3D 4D"), (2, "AC 4C 5C QS"), (2, "KC 6C 7C 2S"))
    assert followed_suit.between(0, 1) == (0, 0)
    last_card = choices_in((0, "AD QS 3D 4D"))
    assert last_card.between(0, 1) == (0, 0)


def test_what_the_server_played_out_says_nothing():
    choices = PenaltyChoices(resolve_rules("classic_hearts"))
    tricks = "AD QS 3D 4D", "KD 2C 5D 6D"
    choices.add_hand([Trick(0, tuple(cards.split()), 0, 0, "claimed") for cards in tricks])
    assert choices.between(0, 1) == (0, 0)


def test_a_first_trick_that_bars_points_offers_no_chance():
    tricks = (0, "AD 2C 3D 4D"), (2, "AC 4C 5C QS"), (2, "KC 6C 7C 2S")
    assert choices_in(*tricks, preset="black_lady").between(0, 1) == (0, 0)


def test_each_rated_match_adds_to_its_pairs(api):
    players = members(api)
    for _ in range(2):
        table = rated_table(players, max_hands=3)
        play_out(table)
    choices = PenaltyChoices(resolve_rules("no_pass"))
    for hand in Hand.objects.filter(match=table.id):
        choices.add_hand(load_tricks(hand.tricks))
    seats = {client.id: number for number, client in enumerate(table.people)}
    assert Pair.objects.count() == 6
    for pair in Pair.objects.all():
        earlier, latest = pair.encounters.order_by("pk").values_list("given", "expected")
        assert latest == choices.between(seats[pair.first_id], seats[pair.second_id])
        assert (pair.given, pair.expected) == tuple(map(sum, zip(earlier, latest, strict=True)))
        assert pair.matches == 2


@pytest.mark.django_db
def test_only_regular_opponents_who_spare_each_other_are_listed(django_assert_num_queries):
    def pair(**totals):
        first, second = Player.objects.create(), Player.objects.create()
        return Pair.objects.create(first=first, second=second, **totals)

    mild = pair(matches=8, given=60, expected=160)
    blatant = pair(matches=8, given=5, expected=160)
    pair(matches=50, given=800, expected=1000)
    pair(matches=4, given=0, expected=100)
    pair(matches=9, given=0, expected=20)
    with django_assert_num_queries(1):
        assert [found.first for found in signs.worst_pairs()] == [blatant.first, mild.first]
    assert signs.worst_pairs(player=mild.second) == [mild]
