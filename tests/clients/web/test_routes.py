"""Every route of the API has a place on the site, or a reason to have none."""

import json
import re

from clients.web.views import FOLDER
from tests.kit.service import CHECKOUT

NOT_ON_THE_SITE = {
    "GET /matches/*/events/read": "The match has the marker too, as `you.read_seq`.",
    "POST /email-verifications/confirm": "The mailed link opens the server's own page.",
    "POST /password-resets/confirm": "The mailed link opens the server's own page.",
}

# A path in a string, and the call that it opens. One that is given to anything else is read.
REQUEST = re.compile(
    r"""(?:(?P<call>(?:api|client)\.(?:post|put|patch|delete)|takeSeat)\(\s*)?
    ["`](?P<base>\$\{(?:\w+\.)?path\}|\$\{pathOf\(\w+\)\})?(?P<rest>/(?:[\w./-]|\$\{[^}]*\})+)""",
    re.VERBOSE,
)
PARAMETER = re.compile(r"(?:\$?\{[^}]*\})+")


def routes():
    paths = json.loads((CHECKOUT / "docs/openapi.json").read_text("utf-8"))["paths"]
    return {
        f"{method.upper()} {PARAMETER.sub('*', path.removeprefix('/api/v1'))}"
        for path, methods in paths.items()
        for method in methods
    }


def requests_in(script):
    own_path = "/tournaments/*" if script.parent.name == "tournaments" else "/matches/*"
    text = script.read_text("utf-8").replace("`/api/v1$", "`$")
    for call, base, rest in REQUEST.findall(text):
        method = "POST" if call == "takeSeat" else call.rpartition(".")[2].upper() or "GET"
        yield f"{method} {own_path if base else ''}{PARAMETER.sub('*', rest)}"


def test_every_route_is_used_by_the_site_or_listed_with_a_reason():
    scripts = [each for each in (FOLDER / "static").rglob("*.js") if each.parent.name != "client"]
    used = {request for script in scripts for request in requests_in(script)}
    assert routes() - used == set(NOT_ON_THE_SITE)


def test_the_mails_lead_to_pages_that_the_account_has():
    templates = (CHECKOUT / "players").glob("**/templates/**/*.*")
    texts = "".join(template.read_text("utf-8") for template in templates)
    names = set(re.findall(r"/#/account/(\w+)", texts))
    screen = (FOLDER / "static/browser/settings/screen.js").read_text("utf-8")
    assert names
    assert not [name for name in names if f'"{name}"' not in screen]
    assert "your app" not in texts
