"""The browser table, driven as a player would drive it."""

import json
import re
from itertools import cycle

from playwright.sync_api import expect

from games.engine.cards import DECK, of_suit
from tests.kit.browser import accessibility_faults, layout_faults, scrolls_sideways
from tests.kit.tables import first_legal

SUIT_EACH = [list(of_suit(DECK, suit)) for suit in "CDHS"]  # Seat 0 takes every trick.

# Seats and cards that stick out of the screen, and cards whose middle another would catch.
OUT_OF_REACH = """() => [...document.querySelectorAll(".seat, .played, .held, .tools, [data-card]")]
    .filter((element) => {
        const {left, right, top, bottom} = element.getBoundingClientRect();
        const hit = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2)
            .find((each) => !each.matches(".shield"));
        const covered = element.dataset.card && !element.parentNode.contains(hit);
        return covered || left < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    })
    .map((element) => element.dataset.card ?? element.className)"""

ALL_TEXT = """() => [document.title, document.body.innerText,
    ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)].join("\\n")"""
# What JavaScript writes for a value that is missing, or is not text.
NOT_WORDS = re.compile(r".*(?:\b(?:undefined|null|NaN)\b|\[object).*")

# Playwright keeps every page visible, so the page is only told that it is hidden.
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def advance(client, match_id, done):
    """Through the API, make first legal moves until `done(match)`, and return that match."""
    path, cursor = f"/matches/{match_id}", 0
    while True:
        feed = client.get(f"{path}/events", after=cursor, wait=50, until="turn").ok()
        cursor, match = feed["cursor"], feed["match"]
        if done(match):
            return match
        assert not match["result"], "The match ended first."
        if match["you"]["prompt"]:
            client.post(f"{path}/moves", first_legal(match["you"]["prompt"])).ok()


def is_following(match):
    """Whether it is the viewer's turn, with cards on the table and one that they may not play."""
    prompt = match["you"]["prompt"] or {}
    return "must_follow_suit" in prompt.get("refused", {}).values()


class TablePage:
    def __init__(self, page, service):
        self.page, self.service = page, service
        self.cards = page.locator("button[data-card]")
        self.choices = page.locator("button[data-card]:enabled")
        self.trick = page.get_by_role("group", name="This trick").get_by_role("img")
        self.sheet = page.get_by_role("dialog")
        self._heights = cycle((12, 26))  # A click on the same spot would wait out a double tap.

    def open(self, address="/", player=None, speed="instant"):
        stored = {"speed": speed, "token": player and player.token}
        self.page.context.add_init_script(
            f"""for (const [key, value] of Object.entries({json.dumps(stored)})) {{
                if (value) localStorage[`blacklady.${{key}}`] ??= JSON.stringify(value);
            }}"""
        )
        return self.go(address)

    def go(self, address):
        self.page.goto(self.service.url + address)
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self

    @property
    def client(self):
        """The API, with this browser's token."""
        return self.service.api.signed_in(
            self.page.evaluate("JSON.parse(localStorage['blacklady.token'])")
        )

    @property
    def match_id(self):
        self.page.wait_for_url("**/#/match/*")
        return self.page.url.rsplit("/", 1)[1]

    def match(self):
        """The server's view of the match on screen."""
        path = f"/matches/{self.match_id}"
        return self.client.get(path).ok()

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def field(self, label):
        return self.page.get_by_label(label)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def check(self):
        """Fails on a fault that axe finds, one of layout or text, or a page that is too wide."""
        faults = accessibility_faults(self.page) + layout_faults(self.page)
        faults += NOT_WORDS.findall(self.page.evaluate(ALL_TEXT))
        assert (faults, scrolls_sideways(self.page)) == ([], False)

    def press_until_answered(self, name, pattern):
        """Loses the answer to every write until the site gives up, then presses again."""

        def lose(route):
            if route.request.method == "GET":
                return route.fallback()
            route.fetch()
            return route.abort()

        self.page.route(pattern, lose)
        self.press(name)
        expect(self.page.locator("form .fault")).not_to_be_empty()
        self.page.unroute(pattern)
        self.press(name)

    def cut_off(self, ending):
        """Fails these requests until the page is left. A route lets one out as the page goes."""
        self.page.evaluate(
            """(ending) => {
                const send = fetch;
                window.fetch = (to, ...rest) => String(to.url ?? to).endsWith(ending)
                    ? Promise.reject(new TypeError("Failed to fetch")) : send(to, ...rest);
            }""",
            ending,
        )

    def card(self, card):
        return self.page.locator(f'button[data-card="{card}"]')

    def held(self, locator=None):
        cards = self.cards if locator is None else locator
        return sorted(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)"))

    def play(self, card):
        """Taps the card, and in a slow match confirms it."""
        needs_confirming = self.choices.first.get_attribute("aria-pressed") is not None
        self.card(card).first.click(position={"x": 12, "y": next(self._heights)})
        if needs_confirming:
            self.button("Play the").click()

    def take_turn(self):
        """Wait for the turn, then pass the first three cards or play the first."""
        self.choices.first.wait_for()
        if not self.button("Pass").count():
            self.play(self.choices.first.get_attribute("data-card"))
            return
        for index in range(3):
            self.choices.nth(index).click()
        self.button("Pass").click()
        expect(self.button("Pass")).to_have_count(0)
