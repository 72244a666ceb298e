"""How far a player has read a match's log."""

from tests.kit.tables import seat


def mark(table, number, seq):
    return table[number].put(f"{table.path}/events/read", {"seq": seq})


def test_the_marker_only_moves_forward_and_is_each_players_own(api):
    table = seat(api, people=2)
    end = table.view()["seq"]

    assert [mark(table, 0, seq).ok()["seq"] for seq in (2, 1, end + 5)] == [2, 2, end]

    assert table[0].get(f"{table.path}/events/read").ok() == {"seq": end}
    assert [table.view(number)["you"]["read_seq"] for number in (0, 1)] == [end, 0]
    assert table.view()["seq"] == end
    mark(table, 0, -1).invalid("seq")


def test_your_own_move_advances_it_and_a_card_played_for_you_does_not(api, clock):
    table = seat(api, people=4, preset="no_pass", hands="2C | 3C 2D-KD", turn_seconds=60)
    table[1].put(f"{table.path}/plan", {"play_forced": True}).ok()

    table.answer(0)
    clock.advance(seconds=61)

    own, planned, by_clock = table.events(type="card_played")
    assert (planned["seat"], by_clock["by"]) == (1, "clock")
    assert [table.view(number)["you"]["read_seq"] for number in (0, 1, 2)] == [own["seq"], 0, 0]


def test_a_match_that_is_over_can_be_marked(api):
    table = seat(api)
    ended = table.post(0, "leave").ok()

    assert mark(table, 0, ended["seq"]).ok() == {"seq": ended["seq"]}
