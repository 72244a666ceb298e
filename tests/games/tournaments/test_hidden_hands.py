"""Every route, export and admin page, visited by people who have not played a duplicate hand."""

import re
from itertools import product

import pytest
from django.db import transaction

from games.matches.models import Hand
from games.moderation.reports.models import Report
from games.tournaments.models import Tournament
from tests.kit.panel import Panel, text_of
from tests.kit.routes import configured
from tests.kit.tournaments import organise
from tests.kit.worker import run_tasks

AS_JSON = re.compile(r'"([2-9TJQKA][CDHS])"')
AS_DRAWN = re.compile(r'aria-label="(\w+) of ([cdhs])')
QUERIES = ("", "?moves&mine=true")
# These are the same for everyone, and name every card.
OF_NO_MATCH = ("api/v1/presets", "api/v1/openapi")


def cards_in(text):
    """But for the rules, whose cards are no secret."""
    text = re.sub(r'"(card_points":\{[^}]*|removed_cards":\[[^]]*)', "", text)
    drawn = {rank.replace("10", "T") + suit.upper() for rank, suit in AS_DRAWN.findall(text)}
    return drawn | set(AS_JSON.findall(text))


def addresses(ids):
    """Each route with each way of filling it in, so a new route is visited with no change here."""
    for method, route in configured():
        if "(" in route or route.startswith(OF_NO_MATCH):
            continue
        blanks = re.findall("<([^>]+)>", route)
        for values in product(*(["1"] if "number" in blank else ids for blank in blanks)):
            path = re.sub("<[^>]+>", "{}", route).format(*values)
            yield from ((method, f"/{path}{query}") for query in QUERIES[: 1 + (method == "GET")])


@pytest.fixture
def scene(api):
    """An organiser who is also a superuser and an entrant, and who has not begun."""
    panel = Panel(api, "olga", superuser=True)
    event = organise(api, "duplicate", 1, panel.plays, hands=1, visibility="public").start()
    match_id = event.play(event[0])["id"]
    event[0].get(f"/matches/{match_id}/hands/1/analysis")
    event.join(panel.plays).ok()
    run_tasks("analysis")
    about = {"player": event[0].id, "reason": "cheating"}
    report = api.guest().post("/reports", about).ok(201)["id"]
    Report.objects.update(match=match_id)
    return panel, event, [event.id, match_id, event[0].id, report]


def pages_with_cards(panel, ids):
    secret, found = Tournament.objects.get(day=None).secret, {}
    for method, path in addresses(ids):
        if path.endswith("/play") or "logout" in path:  # Dealing is how one begins to play.
            continue
        with transaction.atomic():
            if path.startswith("/admin/"):
                answer = panel.client.generic(method, path)
            else:
                answer = panel.plays.request(method, f"http://testserver{path}")
            transaction.set_rollback(True)
        text = answer.content.decode()
        # Finishing or cancelling it is the close, which publishes the secret.
        if shown := cards_in(text) or (secret in text and not re.search("finish$|cancel$", path)):
            found[f"{method} {path.partition('?')[0]}"] = shown
    return found


def test_nothing_shows_a_hand_to_someone_who_has_not_finished_it(scene):
    panel, event, ids = scene
    found = pages_with_cards(panel, ids)
    # Their own new match has cards of its own.
    assert found.keys() - {"POST /api/v1/matches"} == set()

    # The same search does find the cards, once the tournament is over.
    event.act("finish")
    dealt = {card for cards in Hand.objects.get().deal for card in cards}
    assert cards_in(panel.plays.get(f"{event.path}/hands/1").content.decode()) == dealt
    for page in ("hands/1/", "change/?moves"):
        assert cards_in(panel.client.get(f"/admin/games/match/{ids[1]}/{page}").text) == dealt


def test_whoever_gives_up_a_hand_sees_only_what_they_were_dealt(api):
    event = organise(api, "duplicate", entrants=2, hands=1).start()
    scout = event[1]
    event.rush(event[0])
    match = event.post(scout, "play").ok()
    scout.post(f"/matches/{match['id']}/leave").ok()
    event.get("hands/1", scout).refused(409, "hand_in_play")
    paths = [f"/matches/{match['id']}{part}" for part in ("", "/events", "/record", "/hands/1")]
    text = "".join(scout.get(path).content.decode() for path in (*paths, "/me/export"))
    assert cards_in(text) == set(match["you"]["cards"])
    assert Tournament.objects.get().secret not in text


def test_the_admin_says_why_there_is_no_replay(api):
    panel, event = Panel(api, "mod"), organise(api, "duplicate", entrants=1, hands=1).start()
    replay = panel.client.get(f"/admin/games/match/{event.rush(event[0])}/hands/1/", follow=True)
    assert "hidden until its tournament closes" in text_of(replay)


def test_statistics_tell_others_nothing_of_an_attempt_until_the_close(api):
    event = organise(api, "duplicate", entrants=2).start()
    ann, bob = event.entrants
    event.rush(ann)

    def hands_seen_by(client):
        return client.get(f"/players/{ann.id}").ok()["statistics"]["hands"]

    assert (hands_seen_by(ann), hands_seen_by(bob)) == (2, 0)
    event.act("finish")
    assert hands_seen_by(bob) == 2
