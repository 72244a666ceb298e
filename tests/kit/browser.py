"""The system's Chromium, driven by Playwright. Import the fixtures in a `conftest.py`:

from tests.kit.browser import chromium, new_page, pytest_itemcollected  # noqa: F401
"""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js")
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PATIENCE_MS = 60_000

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 800}


def find_chromium():
    chosen = os.environ.get("BLACKLADY_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else CHROMIUM_NAMES)), None)


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def chromium():
    """One for each module: while Playwright's event loop runs, Django refuses to query.

    A test that uses the ORM with a browser open sets DJANGO_ALLOW_ASYNC_UNSAFE.
    """
    executable = find_chromium()
    if executable is None:
        _unavailable("No Chromium on PATH. Install it, or name it in BLACKLADY_CHROMIUM.")
    if not AXE.exists():
        _unavailable("The browser tests need node_modules. Run `npm ci`.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser profile of its own. Takes Playwright's context options.

    An uncaught exception or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        context = chromium.new_context(**{"viewport": PHONE, "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def accessibility_faults(page):
    """What axe-core finds on the page as it stands, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())  # Unlike a script tag, this needs no leave from the CSP.
    violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]


def layout_faults(page):
    """Targets under 44 pixels, text under 12, and whatever is cut off or overlaps."""
    return page.evaluate(LAYOUT_FAULTS.read_text())


def scrolls_sideways(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def pytest_itemcollected(item):
    """Marks whatever needs a browser, so that `-m "not browser"` leaves it out."""
    if "chromium" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.browser)
