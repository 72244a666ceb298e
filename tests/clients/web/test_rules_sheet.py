"""The rules sheet says what the engine will do."""

import re

from hypothesis import given
from playwright.sync_api import expect

from games.engine.cards import DECK
from games.engine.presets import resolve_rules
from tests.kit.random_rules import random_rules, random_set_rules, seeded

IN_WORDS = """async (games) => {
    const {RULE_WORDS} = await import("/static/browser/rules/words.js");
    return games.map((rules) => Object.fromEntries(
        Object.entries(RULE_WORDS).map(([name, inWords]) => [name, [inWords(rules) || []].flat()])
    ));
}"""
EXAMPLES = [
    ({"pass_cycle": ["scatter"], "players": 5}, "pass_count", ["4: one to each other player"]),
    ({"pass_cycle": ["hold"]}, "pass_count", []),
    ({"pass_cycle": ["hold", "left"], "max_hands": 1}, "pass_cycle", ["No cards are passed"]),
    ({"max_hands": 2}, "pass_cycle", ["Left, right"]),
    ({"players": 3}, "opening_lead", ["Whoever holds the 3 of clubs leads it"]),
    ({"players": 5}, "removed_cards", ["The 2 of clubs and the 2 of diamonds"]),
    ({"kitty": "first_trick"}, "kitty", ["None, as the cards deal evenly"]),
    ({"players": 6}, "card_points", ["All the hearts: 1 each", "The queen of spades: 13"]),
    ({"players": 6}, "moon", ["Each opponent gains 25"]),
    ({"moon": "off", "sun": True}, "sun", []),
    ({"max_hands": 4}, "target", []),
    ({"max_hands": 5}, "target", ["100"]),
    ({"max_hands": 12, "hands_at_once": 12}, "ties", ["A tie for lowest is a shared win"]),
    ({"end_when": "exceeded"}, "end_when", ["A total is 101 or more after a hand"]),
    ({"reset_at_target": True}, "end_when", ["A total is 101 or more after a hand"]),
]


def figures(lines):
    return [int(figure) for figure in re.findall(r"\d+", " ".join(lines))]


def test_the_sheet_has_the_rules_as_they_will_be_played(sit):
    rules = {"pass_cycle": ["scatter"], "kitty": "last_trick"}
    table = sit(players=5, rules=rules, browser={"viewport": {"width": 320, "height": 568}})
    table.press("Menu")
    table.press("Rules of this table")
    expect(table.sheet.get_by_role("term").filter(has_text="house rule")).to_have_text(
        ["Kitty (house rule)", "Pass cycle (house rule)"]
    )
    table.sees("2 cards, face down, for whoever takes the last trick")
    table.check()

    def in_words(games):
        return table.page.evaluate(IN_WORDS, [game.to_full_json() for game in games])

    said = in_words(resolve_rules("black_lady", changes) for changes, _, _ in EXAMPLES)
    for words, (changes, name, lines) in zip(said, EXAMPLES, strict=True):
        assert words[name] == lines, changes

    games = []
    seeded(60)(given(random_rules(max_hands=9) | random_set_rules())(lambda g: games.append(g)))()
    for game, words in zip(games, in_words(games), strict=True):
        assert figures(words["players"]) == [game.players, game.hand_size]
        assert figures(words["moon_points"]) == [game.moon_worth] * (game.moon != "off")
        spare = len(game.deck) - game.players * game.hand_size
        assert figures(words["kitty"]) == [spare] * bool(spare)
        directions = {game.pass_direction(hand + 1) for hand in range(game.max_hands)}
        sizes = {len(game.pass_offsets(direction)) for direction in directions} - {0}
        assert set(figures(words["pass_count"])) == sizes
        values = {game.points(card) for card in DECK if card in game.deck} - {0}
        assert len(words["card_points"]) == len(values)
        assert not re.search("undefined|NaN|_", str(list(words.values())))
