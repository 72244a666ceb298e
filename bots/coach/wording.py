"""Each kind of fact in English."""

from bots.coach.facts import FactJson
from bots.coach.words import counted, listed, named, one_of_suit, sentence, suit_name
from games.engine.cards import SUIT_NAMES

_TAKES = "{card} is sure to take this trick"
_LOSES = "{card} cannot take this trick"
_THREAT = "{one_opponent} has taken all the penalty cards so far"
_VOID = "you have no {suits}, so you can throw {card}"

WORDING = {
    "only_card": "{card} is the only card that you may play",
    "take_bonus": _TAKES + ", and with it a bonus of {points}",
    "stop_moon": f"{_THREAT}; {_TAKES} and stop a moon",
    "moon_alive": "{you_have} taken all the penalty cards so far, and "
    + _TAKES
    + ": a moon is still on",
    "free_trick": "you play last and the trick has no penalty card, so this is a cheap time to "
    "play {card}",
    "must_take": "any card that you may play takes this trick, so use {card}",
    "lead_dead_suit": "nobody else holds {its_suit}, so {card} keeps you on lead",
    "lead_flush": "{card} is below {other_card}, and helps to force it out",
    "lead_lowest": "every {one} still out beats {card}",
    "lead_last": "{card} is your last {one}, which frees you to discard",
    "lead_beatable": "{card} is lower than {count} of the {out_of} {its_suit} still out",
    "lead_top": "no {one} still out is higher than {card}",
    "spare_partner": "your partner takes this trick, and {card} spares them",
    "partner_takes": "your partner is sure to take this trick, and {card} adds {points} to it",
    "split_points": _THREAT + "; {card} gives one to somebody else, which stops a moon",
    "deny_moon": _THREAT + "; {card} keeps back a penalty card that a moon needs",
    "shed_points": _LOSES + ", so this is a chance to shed {points}",
    "shed_unless_partner": _LOSES + ", so it sheds {points} unless your partner does",
    "discard_catcher": _VOID + ", which could catch {other_card}",
    "discard_last": _VOID + ", your last {one}",
    "discard_high": _VOID + ", your highest {one}",
    "discard": _VOID,
    "duck_points": _LOSES + ", which already has {points}",
    "duck_high": "{card} is your highest {one} that is sure to lose",
    "duck": _LOSES,
    "first_trick": "nobody may put points on the first trick by choice, so this is a good time to "
    "play {card}",
    "take": "{card} takes this trick, so you lead to the next",
    "twin_out": "{card} takes this trick, unless its twin cancels it",
    "contest": "{card} is winning for now, with {higher} still out",
    "duck_for_now": "{card} stays under, unless the cards above it are cancelled",
    "pass_costly": "{card} costs {points}, and you hold {lower}",
    "pass_catcher": "{card} could catch {other_card}",
    "pass_void": "you keep no {suits}, so you can discard on them unless you are passed some",
    "pass_high": "{cards} {are_high}, and high cards take tricks",
    "pass_shortens": "the pass shortens your {suits}",
    "wins_match": "this ends the match with you in first place",
    "keeps_match_alive": "this keeps the match alive. Adding it all to the others would lose "
    "it now",
    "gains_ground": "the moon gains you {points} on every opponent",
}


def worded(fact: FactJson) -> str:
    count, teams = fact.get("count", 0), fact.get("teams")
    words: dict[str, object] = {
        "count": count,
        "out_of": fact.get("out_of"),
        "points": counted(fact.get("points", 0), "point"),
        "one_opponent": "one opposing team" if teams else "one opponent",
        "you_have": "your team has" if teams else "you have",
    }
    if card := fact.get("card"):
        one = one_of_suit(card)
        words |= {"card": named(card), "its_suit": suit_name(card), "one": one}
        words |= {side: counted(count, f"{side} {one}") for side in ("higher", "lower")}
    if cards := fact.get("cards"):
        words["cards"] = listed([named(card) for card in cards])
        words["are_high"] = "is a high card" if len(cards) == 1 else "are high cards"
    if other := fact.get("other_card"):
        words["other_card"] = named(other)
    if suits := fact.get("suits"):
        words["suits"] = listed([SUIT_NAMES[suit] for suit in suits])
    return sentence(WORDING[fact["code"]].format_map(words))
