"""House rules, from the form to the table."""

from playwright.sync_api import expect

from tests.kit.table_page import SUIT_EACH


def test_the_form_offers_the_later_rules(visit):
    table = visit("/#/new")
    table.field("Players").select_option("5")
    table.field("Bot level").select_option("Easy")
    table.page.get_by_text("House rules").click()
    expect(table.field("Removed cards")).to_have_value("2C, 2D")
    table.field("Kitty").select_option("Last trick")
    expect(table.field("Removed cards")).to_have_value("")
    table.field("Cards that may not be passed").fill("queen")
    table.press("Deal")
    table.sees("Cards that may not be passed: ")
    expect(table.page.locator("[aria-invalid]")).to_have_value("queen")
    table.field("Cards that may not be passed").fill("")
    table.field("Worth of a moon").fill("150")
    table.field("Pass cycle").fill("scatter")
    table.press("Deal")
    table.sees("One card goes to each player")
    rules = table.match()["rules"]
    assert (rules["kitty"], rules["moon_points"], rules["removed_cards"]) == ("last_trick", 150, [])


def test_a_scatter_says_who_gets_each_card_and_keeps_the_order(sit):
    table = sit(
        rules={"pass_cycle": ["scatter"]},
        deals=[SUIT_EACH],
        browser={"viewport": {"width": 320, "height": 568}},
    )
    for card in ("AC", "5C", "9C", "5C"):
        table.card(card).click()
    table.sees("Choose a card for Heron")
    expect(table.button("Pass")).to_be_disabled()
    table.card("3C").click()
    expect(table.card("3C")).to_have_accessible_name("3 of clubs, for Heron")
    table.button("Pass").click()
    table.sees("From the left, and round")
    assert table.match()["you"]["passed"] == ["AC", "3C", "9C"]
    table.press("Last trick")
    gift = table.sheet.get_by_role("listitem").filter(has_text="You gave Finch")
    expect(gift.get_by_role("img")).to_have_accessible_name("9 of clubs")


def test_the_leader_claims_and_a_reset_is_explained(sit):
    table = sit(preset="no_pass", rules={"reset_at_target": True, "target": 26}, deals=[SUIT_EACH])
    table.press("Claim the rest")
    expect(table.page.get_by_role("log")).to_contain_text("landed on 26 and dropped to 13.")


def test_a_claim_that_had_not_arrived_is_sent_after_a_reload(sit):
    table = sit(preset="no_pass", rules={"max_hands": 1}, deals=[SUIT_EACH])
    table.cut_off("/claim")
    table.press("Claim the rest")
    table.sees("Your move is not sent yet")
    table.page.reload()
    expect(table.button("Review").first).to_be_visible()
    assert table.match()["scores"] == [[0, 26, 26, 26]]
