"""Small screens, assistive tools, and the size of the first load."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import DECK
from tests.kit.browser import DESKTOP, PHONE, SMALL_PHONE, layout_faults, scrolls_sideways
from tests.kit.table_page import OUT_OF_REACH, is_following

FIRST_LOAD_LIMIT = 150_000

TRANSFERS = """["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .map((entry) => [entry.name, entry.transferSize])"""

REDRAWN = "async () => { for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame); }"

SHORT_PHONES = [SMALL_PHONE, {"width": 360, "height": 560}, {"width": 375, "height": 553}]

# Played cards with a rank or suit that something lies on, and tools that the screen cuts.
HIDDEN = """() => [
    ...[...document.querySelectorAll(".played")].filter((card) =>
        [...card.querySelectorAll(".rank, use[href^='#suit']")].some((mark) => {
            const {left, right, top, bottom} = mark.getBoundingClientRect();
            return [0.1, 0.9].some((x) => [0.1, 0.9].some((y) => !card.contains(
                document.elementFromPoint(left + (right - left) * x, top + (bottom - top) * y))));
        })),
    ...[...document.querySelectorAll(".tools .button")]
        .filter((tool) => tool.getBoundingClientRect().bottom > innerHeight),
].map((element) => element.ariaLabel ?? element.textContent)"""

# Each table size and felt at which two played cards would overlap.
OVERLAPS = """async () => {
    const {layOut} = await import("/static/browser/table/geometry.js");
    const found = [];
    for (let players = 3; players <= 11; players++)
        for (let width = 280; width <= 1400; width += 20)
            for (let height = 180; height <= 900; height += 12) {
                const {cards, cardWidth} = layOut(players, width, height);
                const touch = (a, b) => a !== b
                    && Math.abs(a.x - b.x) < cardWidth && Math.abs(a.y - b.y) < cardWidth * 1.4;
                if (cards.some((a) => cards.some((b) => touch(a, b))))
                    found.push([players, width, height]);
            }
    return found;
}"""


@pytest.mark.parametrize("players", [3, 4, 7, 11])
def test_every_seat_and_card_is_in_reach(sit, players):
    table = sit(players=players, preset="cancellation" if players > 7 else "no_pass")
    expect(table.choices.first).to_be_visible()
    for size in (PHONE, SMALL_PHONE, DESKTOP):
        table.page.set_viewport_size(size)
        table.page.evaluate(REDRAWN)
        assert table.page.evaluate(OUT_OF_REACH) == []
        assert not scrolls_sideways(table.page)
        assert layout_faults(table.page) == []


@pytest.mark.parametrize("players", [4, 11])
def test_a_full_trick_shows_every_rank_and_suit_on_a_short_phone(sit, players):
    table = sit(players=players, preset="cancellation" if players > 7 else "no_pass")

    def fill_the_trick(route):
        match = route.fetch().json()
        match["hand"]["trick"]["cards"] = DECK[-players - 1 : -1]
        route.fulfill(json=match)

    table.page.route(f"**/matches/{table.match_id}", fill_the_trick)
    table.page.reload()
    expect(table.trick).to_have_count(players)
    for size in (*SHORT_PHONES, PHONE, DESKTOP):
        table.page.set_viewport_size(size)
        table.page.evaluate(REDRAWN)
        assert table.page.evaluate(HIDDEN) == [], size


def test_played_cards_overlap_at_no_table_size(visit):
    assert visit().page.evaluate(OVERLAPS) == []


def test_your_own_place_is_in_sight_in_a_long_result(sit):
    table = sit(
        lambda match: match["result"],
        players=11,
        preset="cancellation",
        rules={"max_hands": 1},
        browser={"viewport": SMALL_PHONE},
    )
    standings = table.page.get_by_role("list", name="Standings")
    for end in (0, 1000):
        standings.evaluate(f"list => list.scrollTo(0, {end})")
        expect(standings.locator(".own")).to_be_in_viewport(ratio=0.9)
    assert layout_faults(table.page) == []
    table.press("Scores")
    expect(table.sheet.get_by_role("rowheader")).to_have_count(11)
    table.check()


def test_the_arrow_keys_work_after_a_sheet_closes(sit):
    table = sit()
    table.press("Last trick")
    expect(table.sheet).to_be_visible()
    table.page.keyboard.press("Escape")
    expect(table.sheet).to_have_count(0)
    table.page.keyboard.press("ArrowRight")
    expect(table.choices.first).to_be_focused()


@pytest.mark.parametrize(("scheme", "size"), [("light", SMALL_PHONE), ("dark", DESKTOP)])
def test_axe_finds_no_fault_at_the_table(sit, scheme, size):
    table = sit(
        lambda match: match["scores"] and is_following(match),
        browser={"color_scheme": scheme, "viewport": size},
    )
    expect(table.choices.first).to_be_visible()
    table.check()
    for name in ("Last trick", "Menu"):
        table.press(name)
        table.check()
        table.page.keyboard.press("Escape")


def test_axe_finds_no_fault_on_the_other_screens(sit):
    table = sit(
        lambda match: match["result"], rules={"max_hands": 1}, browser={"viewport": SMALL_PHONE}
    )
    table.sees("Rematch")
    table.check()
    screens = {"": "Finished", "help": "Tips", "account": "Your data", "lobby": "Quick match"}
    for address, landmark in screens.items():
        table.go(f"/#/{address}").sees(landmark)
        table.check()
    table.go("/#/new/friends").page.get_by_text("House rules").click()
    table.check()
    table.press("Open the table")
    table.sees("Invite friends")
    table.check()


def test_the_first_load_is_small_and_all_from_this_host(visit, service):
    table = visit()
    with table.page.expect_request_finished(lambda sent: "/me/notifications?" in sent.url):
        table.press("Play now")  # Watching for invitations is the last thing that it loads.
    expect(table.cards).to_have_count(13)
    transfers = table.page.evaluate(TRANSFERS)
    total = sum(size for _, size in transfers)
    print(f"First load: {total} bytes")
    assert all(url.startswith(service.url) for url, _ in transfers)
    assert all(size for url, size in transfers if url.endswith(".js"))  # None came from a cache.
    assert total < FIRST_LOAD_LIMIT
