"""A table that uses no rule added since 1.0.0 looks to that release as it always did."""

import json

from games.matches.models import Match
from tests.contract.release import RELEASES
from tests.kit.tables import seat

# What 1.0.0 gives an unrated Omnibus table at 60 seconds a turn.
OMNIBUS_POOL = "98f5197cd8001faa4d817d9dbf5f3756"


def test_it_stays_in_its_pool(api):
    api.guest().post("/quick-match", {"preset": "omnibus"}).ok()
    public = {"preset": "omnibus", "visibility": "public", "turn_seconds": 60}
    seat(api, finish_early=True, **public)
    assert list(Match.objects.values_list("pool", flat=True)) == [OMNIBUS_POOL] * 2


def test_its_record_names_the_same_rules(api):
    """That release's verifier refuses a rule that it does not know."""
    stored = json.loads((RELEASES / "1.0.0/answers.json").read_text())
    old = stored["answers"][f"/matches/{stored['matches']['finished']}/record"]
    table = seat(api, preset="omnibus", rules={"max_hands": 1}, finish_early=True)
    new = table[0].get(f"{table.path}/record").ok()
    assert list(new["rules"].items()) == list(old["rules"].items())
