"""A tap or a key counts once, on what the player saw, and where they aimed it."""

import time

from playwright.sync_api import expect

from tests.kit.browser import DESKTOP, SMALL_PHONE
from tests.kit.table_page import SUIT_EACH

COME_TO_REST = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations()
        .filter(({effect}) => effect.getComputedTiming().endTime < 1000)
        .map(({finished}) => finished));
}"""
TOUCH = {"viewport": SMALL_PHONE, "has_touch": True}

# The next click keeps the page busy for longer than a double tap lasts.
BLOCK = """() => addEventListener("click", () => {
    for (const end = performance.now() + 700; performance.now() < end; );
}, {once: true})"""


class Moment:
    """Holds the guard's timer, so that however slow the machine is, two taps are a double tap."""

    def __init__(self, table):
        self.page = table.page
        self.page.evaluate(
            """() => {
                const [set, clear, timers] = [setTimeout, clearTimeout, new Map()];
                window.setTimeout = (act, ms, ...rest) => {
                    if (!Error().stack.includes("taps.js")) return set(act, ms, ...rest);
                    const id = set(() => {});
                    timers.set(id, act);
                    return id;
                };
                window.clearTimeout = (id) => timers.delete(id) || clear(id);
                window.pause = () => [...timers].forEach(([id, act]) => timers.delete(id) && act());
            }"""
        )

    def passes(self):
        self.page.evaluate("pause()")


def middle(locator):
    locator.evaluate(COME_TO_REST)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def awaits_a_lead(table, cards):
    expect(table.cards).to_have_count(cards)
    expect(table.choices).to_have_count(cards)


def test_a_double_tap_or_a_held_key_plays_one_card(sit):
    table = sit(preset="no_pass", deals=[SUIT_EACH], browser={"has_touch": True})
    table.card("2C").click()
    awaits_a_lead(table, 12)
    page, moment = table.page, Moment(table)

    for left, tap, stray in ((11, page.touchscreen.tap, 15), (10, page.mouse.click, 3)):
        x, y = middle(table.choices.nth(2))
        tap(x, y)
        awaits_a_lead(table, left)
        tap(x + stray, y - stray)
        assert table.cards.count() == left
        moment.passes()

    page.keyboard.press("Home")
    for left, key in ((9, "Enter"), (8, "Space")):
        page.keyboard.press(key)
        awaits_a_lead(table, left)
        page.keyboard.press(key)
        assert table.cards.count() == left
        moment.passes()
        expect(table.choices.first).to_be_focused()

    page.keyboard.down("Enter")
    awaits_a_lead(table, 7)
    moment.passes()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert table.cards.count() == len(table.match()["you"]["cards"]) == 7


def test_a_tap_that_a_busy_page_hears_late_is_judged_by_when_it_was_made(sit):
    table = sit(preset="no_pass", deals=[SUIT_EACH], browser=TOUCH)
    page = table.page
    screen = page.context.new_cdp_session(page)

    def tap(spot, made_at):
        for kind, points in (("touchStart", [{"x": spot[0], "y": spot[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": made_at}
            screen.send("Input.dispatchTouchEvent", event)

    def corner(card):
        card.evaluate(COME_TO_REST)
        box = card.bounding_box()
        return box["x"] + 12, box["y"] + 20

    table.card("2C").click()
    awaits_a_lead(table, 12)
    expect(page.locator(".shield")).to_have_count(0)

    # The second half of a double tap, made when the next turn was already drawn.
    spot, moment = corner(table.choices.nth(2)), Moment(table)
    tap(spot, time.time())
    awaits_a_lead(table, 11)
    made_at = time.time()
    page.evaluate(COME_TO_REST)
    moment.passes()
    tap(spot, made_at)
    page.evaluate(COME_TO_REST)
    assert table.cards.count() == 11
    moment.passes()

    # A tap on another card, made before the next turn was drawn.
    spot = corner(table.choices.first)
    page.evaluate(BLOCK)
    made_at = time.time()
    tap(spot, made_at)
    awaits_a_lead(table, 10)
    moment.passes()
    spot = corner(table.choices.last)
    tap(spot, made_at + 0.5)
    page.evaluate(COME_TO_REST)
    assert table.cards.count() == len(table.match()["you"]["cards"]) == 10

    tap(spot, time.time())
    awaits_a_lead(table, 9)


def test_quick_picks_all_count_and_a_confirmation_takes_a_second_decision(sit):
    table = sit(deals=[SUIT_EACH], browser=TOUCH)
    page, moment = table.page, Moment(table)
    for card in ("2C", "3C", "4C", "4C", "5C"):
        page.touchscreen.tap(*middle(table.card(card)))
    assert table.held(page.locator("[aria-pressed=true]")) == ["2C", "3C", "5C"]

    menu = middle(table.button("Menu"))
    page.touchscreen.tap(*menu)
    expect(table.sheet).to_be_focused()
    page.touchscreen.tap(*menu)  # Now the backdrop.
    assert table.sheet.count() == 1

    leave = table.sheet.get_by_role("button", name="Leave", exact=True)
    table.button("Leave the match").press("Enter")
    expect(leave).to_contain_class("danger")
    page.keyboard.press("Enter")
    spot = middle(leave)
    table.press("Not now")
    moment.passes()

    table.press("Menu")
    middle(table.button("Leave the match"))
    page.touchscreen.tap(*spot)
    middle(table.button("Not now"))
    page.touchscreen.tap(*spot)
    assert leave.get_attribute("aria-busy") is None
    assert table.match()["seats"][0]["away"] is None
    moment.passes()
    page.touchscreen.tap(*spot)
    page.wait_for_url("**/#/")


def test_a_card_that_rises_can_still_be_clicked_at_its_foot(sit):
    rules = {"hands_at_once": 2, "max_hands": 2}
    options = {"preset": "no_pass", "deals": [SUIT_EACH] * 2, "turn_seconds": 86400}
    table = sit(rules=rules, browser={"viewport": DESKTOP}, **options)
    card, mouse = table.card("2C"), table.page.mouse
    card.wait_for()
    table.page.evaluate(COME_TO_REST)
    box, face = card.bounding_box(), card.locator("svg")
    foot, top = (
        (box["x"] + box["width"] / 2, box["y"] + box["height"] - 6),
        face.bounding_box()["y"],
    )
    mouse.move(*foot)
    for is_chosen in ("true", "false"):
        table.page.evaluate(COME_TO_REST)
        assert face.bounding_box()["y"] < top
        assert card.bounding_box() == box
        mouse.click(*foot)
        assert card.get_attribute("aria-pressed") == is_chosen
