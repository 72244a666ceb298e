"""A set of hands through the API."""

import pytest

from games.engine.presets import PRESETS
from games.matches.log.rebuild import differences
from games.records.verify import verify_record
from tests.kit.tables import first_legal, one_set, seat
from tests.kit.worker import run_tasks

A_SUIT_EACH = "2C-AC | 2D-AD | 2H-AH | 2S-AS"  # Seat 0 can claim from the second trick.
CLUBS_IN_ORDER = "2C | 3C 9C | 4C | 5C"


def a_set(api, *deals, **options):
    rules = one_set(len(deals), **options.pop("rules", {}))
    return seat(api, people=4, preset="no_pass", rules=rules, hands=list(deals), **options)


def plan(table, number, **body):
    return table[number].put(f"{table.path}/plan", body)


def test_a_set_is_dealt_together_as_its_hands_would_be_one_at_a_time(api):
    table = seat(api, people=4, rules=one_set(4))

    match, deals = table.view(), table.events(type="hand_dealt")

    assert [(deal["hand"], deal["dealer"], deal["pass_direction"]) for deal in deals] == [
        (1, 3, "left"),
        (2, 0, "right"),
        (3, 1, "across"),
        (4, 2, "hold"),
    ]
    assert match["open_hands"][0] == {
        "number": 1,
        "phase": "passing",
        "waiting_for": [0, 1, 2, 3],
        "tricks_played": 0,
    }
    assert (match["you"]["prompt"]["hand"], match["you"]["waiting"][:3]) == (1, [1, 2, 3])
    assert table[0].get("/matches").ok()["results"][0]["you"]["waiting"] == match["you"]["waiting"]
    for deal in deals:
        shown = table[0].get(table.path, hand=deal["hand"]).ok()
        assert (shown["you"]["cards"], shown["hand"]["start_seq"]) == (deal["cards"], deal["seq"])
        assert bool(shown["you"]["prompt"]) == (deal["hand"] == 1)


def test_only_a_hand_in_play_can_be_asked_for(api):
    table = seat(api, people=4, rules=one_set(2))

    assert "Hand 3" in table[0].get(table.path, hand=3).refused(404, "not_found")["detail"]
    table[0].get(table.path, hand="two").invalid("hand")
    table[0].get(f"{table.path}/hands/2").refused(409, "hand_in_play")
    api.guest().get(table.path, hand=1).refused(404, "not_found")


def test_no_viewer_can_tell_two_sets_apart_by_cards_that_are_hidden_from_them(api):
    own = "2C 3D-AD"
    tables = [
        a_set(api, f"{own} | {left} | {across}", f"{own} | {across} | {left}")
        for left, across in [("3C-AC 2D", "2H-AH"), ("2S-AS", "3C-AC 2D")]
    ]

    def seen(table, hand):
        match = table[0].get(table.path, hand=hand).ok()
        cards = [
            {k: v for k, v in s.items() if k not in ("player", "deadline", "waiting_since")}
            for s in match["seats"]
        ]
        events = [{k: v for k, v in e.items() if k != "at"} for e in table.events()]
        return match["you"], match["hand"], match["open_hands"], cards, events

    for hand in (1, 2):
        assert seen(tables[0], hand) == seen(tables[1], hand)


def test_a_spectator_sees_any_open_hand_and_nobodys_cards(api):
    table = seat(api, people=4, rules=one_set(3), visibility="public")

    watched = api.guest().get(table.path, hand=3).ok()

    assert (watched["hand"]["number"], watched["you"], len(watched["open_hands"])) == (3, None, 3)


def test_a_repeated_move_is_harmless_though_the_next_hand_would_take_it_too(api):
    table = a_set(api, CLUBS_IN_ORDER, CLUBS_IN_ORDER)
    move = first_legal(table.view()["you"]["prompt"])

    first, again = table.move(0, **move).ok(), table.move(0, **move).ok()

    assert (again["seq"], again["you"]["waiting"]) == (first["seq"], [2])


def test_a_plan_plays_further_down_the_queue_and_the_open_prompt_stands(api):
    table = a_set(api, CLUBS_IN_ORDER, CLUBS_IN_ORDER, CLUBS_IN_ORDER)
    assert plan(table, 1, hand=2, if_led={"C": ["9C"]}).ok()["trick"] == 1
    plan(table, 1, hand=3, if_led={"C": ["3C"]}).ok()
    assert table[1].get(f"{table.path}/plan", hand=2).ok()["if_led"] == {"C": ["9C"]}
    table.answer(0)
    asked = table.view(1)["you"]["prompt"]

    table.answer(0)
    table.answer(0)

    played = [(e["hand"], e["card"]) for e in table.events(type="card_played") if e["seat"] == 1]
    assert played == [(2, "9C"), (3, "3C")]
    assert table.view(1)["you"]["prompt"] == asked
    assert table[1].get(f"{table.path}/plan", hand=2).ok()["if_led"] == {}
    table.move(1, **first_legal(asked)).ok()
    assert differences(table.id) == []


def test_a_plan_for_a_hand_can_be_cleared_and_is_not_repeated_into_a_later_trick(api):
    table = a_set(api, CLUBS_IN_ORDER, CLUBS_IN_ORDER)
    wanted = {"hand": 1, "trick": 1, "if_led": {"C": ["9C", "3C"]}}
    plan(table, 1, hand=2, if_led={"C": ["9C"]}).ok()
    table.answer(0)

    plan(table, 1, **wanted).ok()
    plan(table, 1, hand=2).ok()

    plan(table, 1, **wanted).refused(409, "turn_over")
    assert table.answer(0)["open_hands"][1]["waiting_for"] == [1]


def test_a_plan_in_a_set_names_an_open_hand(api):
    table = a_set(api, CLUBS_IN_ORDER, CLUBS_IN_ORDER)
    if_led = {"C": ["duck"]}

    assert "`hand`" in plan(table, 1, turn=1, if_led=if_led).invalid("turn")
    assert "trick 1" in plan(table, 1, hand=1, trick=2, if_led=if_led).invalid("trick")
    plan(table, 1, hand=1, turn=1, if_led=if_led).invalid("hand")
    plan(table, 1, trick=1).invalid("hand")
    plan(table, 1, hand=3, if_led=if_led).refused(404, "not_found")


def test_a_plan_can_be_sent_back_as_it_was_shown(api):
    table = a_set(api, CLUBS_IN_ORDER, CLUBS_IN_ORDER)
    shown = plan(table, 1, hand=2, play_forced=True, if_led={"C": ["9C"]}).ok()

    assert plan(table, 1, **shown).ok() == shown
    plan(table, 1, **table[1].get(f"{table.path}/plan").ok()).ok()
    assert table[1].get(f"{table.path}/plan", hand=2).ok() == shown


def test_a_claim_plays_out_its_own_hand_and_leaves_the_others_prompts_alone(api):
    table = a_set(api, "3C | 2C", A_SUIT_EACH)
    asked, turn = table.view(1)["you"]["prompt"], table.view()["you"]["prompt"]["turn"]

    claimed = table.post(0, "claim", {"turn": turn}).ok()

    assert [hand["phase"] for hand in claimed["open_hands"]] == ["playing", "played"]
    assert table.view(1)["you"]["prompt"] == asked
    assert table.post(0, "claim", {"turn": turn}).ok()["seq"] == claimed["seq"]
    assert differences(table.id) == []


def test_a_claimed_hand_stays_first_for_the_choice_of_its_moon(api):
    table = a_set(api, A_SUIT_EACH, A_SUIT_EACH, rules={"moon": "choose"})

    you = table.post(0, "claim").ok()["you"]

    assert (you["waiting"], you["prompt"]["type"]) == ([1, 2], "moon")


def test_one_card_can_score_a_whole_set_and_the_feed_gives_every_event_from_any_cursor(api):
    table = a_set(api, "2S-AS | 2C-AC | 2D-AD | 2H-AH", *[A_SUIT_EACH] * 3)
    for number in (0, 0, 0, 1):
        table.post(number, "claim").ok()

    events = table.events()

    assert [event["hand"] for event in events[-9:-1]] == [1, 1, 2, 2, 3, 3, 4, 4]
    assert table.events(after=events[-2]["seq"]) == events[-1:]
    assert table.view()["status"] == "finished"


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_plays_a_set_with_orders_and_gives_a_sound_record(api, preset):
    bots = 5 if preset == "cancellation" else 3
    table = seat(api, bots=bots, preset=preset, rules=one_set(2), finish_early=True)
    plan(table, 0, play_equal=True, duck_when_safe=True).ok()

    match = table.play_until()

    record = table[0].get(f"{table.path}/record").ok()
    assert [hand["scores"] for hand in record["hands"]] == match["scores"]
    assert (len(match["scores"]), "secret" in record["fairness"]) == (2, True)
    verify_record(record)
    assert differences(table.id) == []


def test_another_set_is_dealt_while_the_target_is_not_reached(api):
    table = seat(api, rules={"hands_at_once": 2, "max_hands": 3})

    match = table.play_until(lambda match: len(match["scores"]) >= 2)

    assert [hand["number"] for hand in match["open_hands"]] == [3]
    table[0].get(table.path, hand=1).refused(404, "not_found")


def test_a_stand_in_plays_every_hand_and_the_absent_player_has_no_queue(api):
    table = seat(api, people=2, rules=one_set(3))

    left = table.post(1, "leave").ok()
    run_tasks("bots")

    assert (left["you"]["prompt"], left["you"]["waiting"]) == (None, [])
    assert [hand["waiting_for"] for hand in table.view()["open_hands"]] == [[0]] * 3


def test_a_match_of_one_hand_at_a_time_has_no_word_of_sets_in_its_record(api):
    table = seat(api, rules={"hands_at_once": 1})

    assert "hands_at_once" not in table[0].get(f"{table.path}/record").ok()["rules"]
