"""Scores, names and notices can be read on a small phone."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.kit.accounts import sign_up
from tests.kit.browser import SMALL_PHONE, layout_faults
from tests.kit.table_page import advance
from tests.kit.tables import seat
from tests.kit.tournaments import SHORT, Event, describe

LONG_NAME = "Wilhelmina Montgomery-Bartholo"

# The room between each receiver's name and the next card.
GAPS = """(cards) => cards.map((card) => card.querySelector("button").offsetWidth
    - parseFloat(getComputedStyle(card, "::after").width))"""

TAGS = """(cards) => cards.map((card) =>
    [card.dataset.receiver, getComputedStyle(card, "::after").textOverflow])"""

# The headings that a toast lies on, and whether it would take a tap.
UNDER_A_TOAST = """async () => {
    const {toast: say} = await import("/static/browser/lib/toast.js");
    say("A notice that is long enough to take two lines.");
    const toast = document.querySelector(".toast");
    const {left, right, top, bottom} = toast.getBoundingClientRect();
    const root = document.querySelector("dialog") ?? document;
    const headings = [...root.querySelectorAll("h1, h2, .hand-facts")].slice(0, 2);
    const covered = headings.filter((heading) => {
        const box = heading.getBoundingClientRect();
        return box.top < bottom && top < box.bottom;
    });
    const takesTap = document.elementFromPoint((left + right) / 2, (top + bottom) / 2) === toast;
    toast.remove();
    return [covered.map((heading) => heading.textContent), takesTap];
}"""


def test_the_layout_check_finds_each_kind_of_fault(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.set_content("""
        <button style="height: 32px; width: 60px">Low</button>
        <p style="font-size: 9px">Tiny, with <a href="#" style="font-size: 12px">a link</a></p>
        <p style="width: 20px; overflow: hidden">Clipped</p>
        <p style="margin-left: 300px">Outside</p>
        <p style="height: 0; margin: 0">Under</p><p style="margin: 0">Over</p>""")
    kinds = sorted(re.split("[,:]", fault)[0] for fault in layout_faults(page))
    assert kinds == ["cut off", "off the screen", "overlap", "small target", "small text"]


def test_teams_are_named_wherever_scores_show(sit):
    rules = SHORT | {"max_hands": 2}
    table = sit(
        lambda match: match["scores"] and match["you"]["prompt"],
        preset="partnership",
        rules=rules,
        browser={"viewport": SMALL_PHONE},
    )
    expect(table.page.locator(".seat .tag")).to_have_text(["Team A", "Team B"] * 2)
    assert layout_faults(table.page) == []
    assert table.page.evaluate(UNDER_A_TOAST) == [[], False]
    table.press("Scores")
    headings = table.sheet.get_by_role("columnheader")
    expect(headings).to_have_text(["Hand", "Team AYouHeron", "Team BWrenFinch"])
    ours, theirs = table.match()["scores"][0][:2]
    expect(table.sheet.locator("tbody td")).to_have_text([str(ours), str(theirs)])
    assert layout_faults(table.page) == []
    assert table.page.evaluate(UNDER_A_TOAST) == [[], False]
    table.press("Close")

    advance(table.client, table.match_id, lambda match: match["result"])
    expect(table.page.locator(".result h2")).to_have_text(re.compile("(Your team|Team B) won"))
    expect(table.page.locator(".result .own")).to_contain_text("Team A")
    table.go("/#/history").sees("Team A")
    assert table.page.evaluate(UNDER_A_TOAST) == [[], False]


def test_a_scatters_names_stay_apart(visit, service):
    people = [service.api.guest(name) for name in (LONG_NAME, "Guest 2534", "Guest 2871")]
    match = seat(service.api, people, bots=0, rules={"players": 3, "pass_cycle": ["scatter"]})
    table = visit(f"/#/match/{match.id}", people[0], viewport=SMALL_PHONE)
    for index in range(2):
        table.choices.nth(index).click()
    named = table.page.locator("[data-receiver]")
    expect(named).to_have_count(2)
    assert named.evaluate_all(GAPS)[0] >= 2
    assert named.evaluate_all(TAGS) == [["2534", "ellipsis"], ["2871", "ellipsis"]]
    for number in ("2534", "2871"):
        expect(table.page.locator(".seat").get_by_text(number, exact=True)).to_be_in_viewport(
            ratio=0.95
        )
    assert layout_faults(table.page) == []

    table.go("/").sees(LONG_NAME)
    account = table.page.locator(".hero .account").bounding_box()
    queen = table.page.locator(".hero-cards > :nth-child(3)").bounding_box()
    assert account["y"] + account["height"] <= queen["y"]


def test_a_swiss_table_is_named_and_its_result_fits(visit, service):
    olga, name = sign_up(service.api, uuid4().hex[:20]), "The Thursday evening club championship"
    body = describe("swiss", name=name, rounds=1, hands=1, turn_seconds=86400)
    swiss = Event(olga.post("/tournaments", body).ok(201), olga)
    ann, other = (swiss.enter(service.api.guest(each)) for each in ("Ann", LONG_NAME))
    swiss.post(olga, "start").ok()
    match_id = swiss.wait_for_table(ann, 1)
    ann.post("/matches", {"rules": {"pass_cycle": ["left"]}}).ok(201)
    title = re.compile(f"Round 1 · .{name}")

    table = visit("/", ann, viewport=SMALL_PHONE)
    table.follow(title)
    heading = table.page.locator(".hand-facts .which")
    expect(heading).to_have_text(title)
    assert heading.bounding_box()["y"] >= 4
    assert layout_faults(table.page) == []

    other.post(f"/matches/{match_id}/leave").ok()
    advance(ann, match_id, lambda match: match["result"])
    result = table.page.locator(".result")
    expect(result.get_by_role("link", name="Next match")).to_be_in_viewport(ratio=1)
    expect(result.get_by_role("listitem").nth(3)).to_be_in_viewport(ratio=1)
    expect(table.button("Check deals")).to_be_in_viewport(ratio=1)
    assert layout_faults(table.page) == []

    bots = result.locator("li:not(:has(a)) .grow").all_inner_texts()
    assert len(bots) == 2
    table.follow("See the standings")
    table.press("Round 1")
    for bot in bots:
        expect(table.sheet.get_by_role("listitem").filter(has_text=bot)).to_contain_text("Easy bot")


def test_a_list_says_which_matches_are_damaged(visit, service):
    """The answer is given here, as real damage would stay in the service that tests share."""
    site = visit("/#/help", service.api.guest(), viewport=SMALL_PHONE)
    page = {"results": [], "next": None, "previous": None, "damaged": ["abc"]}
    site.page.route("**/api/v1/matches?*", lambda route: route.fulfill(json=page))
    for address, landmark in {"history": "Only rated matches", "": "Play now"}.items():
        site.go(f"/#/{address}").sees(landmark)
        site.sees("Match abc cannot be read until an operator repairs it.")
        expect(site.page.get_by_text("None yet")).to_have_count(0)
