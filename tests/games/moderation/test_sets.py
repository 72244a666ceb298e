"""The panel, at a match whose hands are played side by side."""

import re

from games.matches.selectors import load_table
from games.moderation.admin import replay
from tests.kit.panel import match_page
from tests.kit.rated import play_out
from tests.kit.tables import seat

SET = {"preset": "no_pass", "rules": {"hands_at_once": 3, "max_hands": 3}}


def test_open_hands_are_shown_as_a_spectator_sees_them(api, panel):
    table = seat(api, [api.guest(name) for name in ("Ann", "Bob", "Cy", "Di")], **SET)
    for _ in range(6):
        table.answer(load_table(table.id).waiting_for[-1])
    response = panel.get(match_page(table.id), moves="")
    shown, seen = response.context["table"]["open_hands"], table.view()
    names = [each["player"]["display_name"] for each in seen["seats"]]
    assert [(hand.number, hand.tricks_played, hand.waiting_for) for hand in shown] == [
        (hand["number"], hand["tricks_played"], [names[hand["waiting_for"][0]]])
        for hand in seen["open_hands"]
    ]
    played = table.events(0, "card_played")
    for hand in shown:
        here = [event["card"] for event in played if event["hand"] == hand.number]
        assert list(hand.trick) == here[4 * hand.tricks_played :]
    page = panel.read(match_page(table.id), moves="")
    assert "3 hands at once" in page
    assert re.findall(r"Hand (\d): (\w+) played", page) == [
        (str(event["hand"]), names[event["seat"]]) for event in reversed(played)
    ]
    assert panel.get(f"games/match/{table.id}/hands/2/").status_code == 302


def test_a_replay_finds_its_cards_among_the_other_hands(api, clock, panel, monkeypatch):
    monkeypatch.setattr(replay, "_EVENTS_AT_A_TIME", 20)
    table = seat(api, people=4, turn_seconds=600, **SET)
    clock.advance(seconds=601)
    play_out(table)
    played = table.events(0, "card_played")
    assert any(event["by"] == "clock" for event in played)
    for number in (1, 2, 3):
        steps = panel.get(f"games/match/{table.id}/hands/{number}/").context["replay"].steps
        assert [(play.card, play.chosen_by_bot) for step in steps for play in step.plays] == [
            (event["card"], event["by"] == "clock") for event in played if event["hand"] == number
        ]
