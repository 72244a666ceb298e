"""Each kind of fact in English."""

from collections.abc import Iterable

from bots.coach.facts import FactJson
from bots.coach.words import counted, listed, named, one_of_suit, sentence, suit_name
from games.engine.cards import SUIT_NAMES

_TAKES = "{card} is sure to take this trick"
_LOSES = "{card} cannot take this trick"
_THREAT = "{one_opponent} has taken all the penalty cards so far"
_VOID = "you have no {suits}, so you can throw {card}"
_KEEPS = "{card} leaves you holding {better}"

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
    "gains_before_reset": "the moon gains you {points} on every opponent, before a total that "
    "lands on the target drops",
}

DRAWBACKS = {
    "revoked": "{card} is a revoke, and whoever revokes pays at least {points} unless somebody "
    "else shoots the moon",
    "wins_points": _TAKES + ", with {points}, and {better} cannot take it",
    "wins_lead": _TAKES + " and put you on lead, and {better} cannot take it",
    "gives_up_trick": _LOSES + ", and {better} is sure to",
    "may_win": "{card} is the highest so far in this trick, and {better} cannot take it",
    "adds_points": "{card} puts {points} on this trick, which is more than {better} does",
    "keeps_points": _KEEPS + ", which costs {points}",
    "spends_bonus": "{card} puts a bonus of {points} on this trick, and {better} saves it",
    "keeps_bonus": _KEEPS + ", a bonus of {points} that you could take now",
    "harder_to_beat": "{card} is harder to beat: it has {higher} still out, and {better} has "
    "{better_count}",
    "easier_to_beat": "{card} has {higher} still out, and {better} is sure to take this trick",
    "keeps_catcher": _KEEPS + ", which could catch {other_card}",
    "spends_guard": "{card} is a guard for {other_card}, and {better} is not",
    "keeps_suit": _KEEPS + ", your last {better_one}, so you must still follow that suit",
    "keeps_higher": _KEEPS + ", which could win an unwanted trick later: it beats "
    "{better_cards_counted} still out, against {count}",
    "longer_suit": "{card} leaves you {left}, where {better} leaves {better_left} and so is "
    "nearer to emptying a suit",
    "spends_higher": "{card} beats {cards_counted} still out and {better} beats {better_count}, "
    "so you give up the stronger card",
    "other_suit": "{card} leaves you {left}, where {better} leaves {better_left}",
    "other_rank": _KEEPS + ", and no {one} that is out ranks between them",
    "kept_costly": "the pass keeps {better}, which costs {points}",
    "kept_catcher": "the pass keeps {better}, which could catch {other_card}",
    "kept_suit": "the pass keeps {suit_left}, where the better one keeps none",
    "kept_longer": "the pass keeps {suit_left}, where the better one keeps {better_count}",
    "passed_bonus": "the pass gives away {card}, a bonus of {points}",
    "passed_guard": "the pass gives away {card}, a guard for {other_card}",
    "passed_guarded": "the pass gives away {card}, although you hold {lower} to guard it",
    "passed_lower": "the pass gives away {card} and keeps {better}, which is higher",
    "passed_higher": "the pass gives away {card} and keeps {better}, which is no higher",
    "passed_elsewhere": "the better pass has the same cards, but gives {cards} to other players",
    "moon_loses_match": "this choice ends the match, and you lose it",
    "moon_misses_win": "this choice does not win you the match outright, and the better one "
    "puts you first now",
    "moon_resets_opponent": "this choice lands {an_opponent} on the target, which halves "
    "their total",
    "moon_misses_reset": "the better choice lands you on the target, which halves your total",
    "moon_gains_less": "this choice gains {points} less on every opponent than the better one",
}


def worded(facts: Iterable[FactJson]) -> str:
    return " ".join(map(_sentence, facts))


def _sentence(fact: FactJson) -> str:
    count, teams = fact.get("count", 0), fact.get("teams")
    better_count = fact.get("better_count", 0)
    words: dict[str, object] = {
        "count": count or "none",
        "better_count": better_count or "none",
        "cards_counted": counted(count, "card"),
        "better_cards_counted": counted(better_count, "card"),
        "an_opponent": "an opposing team" if teams else "an opponent",
        "out_of": fact.get("out_of"),
        "points": counted(fact.get("points", 0), "point"),
        "one_opponent": "one opposing team" if teams else "one opponent",
        "you_have": "your team has" if teams else "you have",
    }
    if card := fact.get("card"):
        one = one_of_suit(card)
        words |= {"card": named(card), "its_suit": suit_name(card), "one": one}
        words |= {side: counted(count, f"{side} {one}") for side in ("higher", "lower")}
        words["left"] = counted(count, one)
    if better := fact.get("better_card"):
        words |= {"better": named(better), "better_one": one_of_suit(better)}
        words["better_left"] = counted(better_count, one_of_suit(better))
    if cards := fact.get("cards"):
        words["cards"] = listed([named(card) for card in cards])
        words["are_high"] = "is a high card" if len(cards) == 1 else "are high cards"
    if other := fact.get("other_card"):
        words["other_card"] = named(other)
    if suits := fact.get("suits"):
        words["suits"] = listed([SUIT_NAMES[suit] for suit in suits])
        words["suit_left"] = counted(count, SUIT_NAMES[suits[0]].removesuffix("s"))
    code = fact["code"]
    return sentence((WORDING.get(code) or DRAWBACKS[code]).format_map(words))
