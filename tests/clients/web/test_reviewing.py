"""A hand's review: what made each score, and each decision as it was faced."""

from playwright.sync_api import expect

from games.engine.cards import DECK, without
from tests.kit.positions import cards
from tests.kit.tables import seat

PHONE = {"viewport": {"width": 320, "height": 568}}
HANDS = "2C 5C KC 2S AS | 3C 6C 3S QS 2H | 4C 7C 4S 5S 3H"


def short_table(service, **rules):
    rules |= {"removed_cards": without(DECK, cards(HANDS.replace("|", " "))), "max_hands": 1}
    people = [service.api.guest(name) for name in ("Ann", "Bo", "Cy")]
    return seat(service.api, people, bots=0, hands=HANDS, preset="no_pass", rules=rules)


def rows(table):
    cells = "rows => rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim()))"
    return [tuple(row) for row in table.get_by_role("row").evaluate_all(cells)]


def test_a_blunder_a_bonus_and_a_reset_are_explained_on_a_phone(visit, service):
    match = short_table(service, card_points={"2H": 5, "5S": -2}, target=4, reset_at_target=True)
    match.play("2C 6C 4C QS 4S AS 2S 3S 5S")
    match[0].put(f"{match.path}/plan", {"hand": 1, "if_led": {"C": ["5C"]}}).ok()
    match.play("7C 3C 3H KC 2H")
    table = visit(f"/#/match/{match.id}", match[0], **PHONE)
    refusal = {"code": "analysis_failed", "detail": "The analysis failed."}
    table.page.route("**/analysis", lambda route: route.fulfill(status=409, json=refusal), times=1)
    table.press("Review")
    table.press("Try again")

    blunder = table.sheet.locator(".decision").first
    expect(blunder.get_by_role("heading")).to_contain_text("Trick 2 cost about")
    assert blunder.get_by_role("img").evaluate_all("all => all.map((one) => one.ariaLabel)") == [
        *("queen of spades", "4 of spades"),
        *("5 of clubs", "king of clubs", "2 of spades, better", "ace of spades, chosen"),
    ]
    expect(blunder).to_contain_text("Your choice: ace of spades")
    expect(blunder).to_contain_text("is sure to take this trick, with 13 points")
    table.sheet.get_by_text("Moves that you did not choose (1)").click()
    table.sees("Your plan's choice: 5 of clubs")
    assert rows(table.sheet.get_by_role("table").last) == [
        ("\u2068Cy\u2069", "2 points"),
        ("\u2068Cy\u2069 took 2 penalty cards.", "+6"),
        ("\u2068Cy\u2069 took 1 bonus card.", "\u22122"),
        ("The total landed on 4 and dropped to 2.", "\u22122"),
        ("New total (it was 0)", "2"),
    ]
    table.check()


def test_a_revoke_is_the_first_decision_and_is_charged(visit, service):
    match = short_table(service, revoke="penalize")
    match.play("2C 6C 4C QS")
    match.move(2, type="play", card="3H", revoke=True).ok()
    match.play("AS 2S 3S 5S 7C 5C 3C 4S KC 2H")
    table = visit(f"/#/match/{match.id}", match[2], **PHONE)
    table.press("Review")

    revoke = table.sheet.locator(".decision").first
    expect(revoke).to_contain_text("Trick 2 was a revoke")
    expect(revoke).to_contain_text("whoever revokes pays at least 13 points")
    own, queens_taker, _ = map(rows, table.sheet.get_by_role("table").all())
    assert ("A revoke costs as much as the queen of spades.", "+13") in own
    assert queens_taker[2][1] == "\u221213"

    table.press("Close")
    result = table.page.locator(".result")
    result.get_by_text("How hand 1 was scored").click()
    expect(result.get_by_role("table")).to_have_count(3)
    assert rows(result.get_by_role("table").first) == own
    table.press("Scores")
    table.sheet.get_by_text("How hand 1 was scored").click()
    expect(table.sheet).to_contain_text("A revoke costs as much as the queen of spades.")
