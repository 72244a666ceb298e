"""Everything that a player can store has a cap, and docs/limits.md states it."""

import pytest
from django.apps import apps

from config.core.errors import Errors
from games.care.names import FORMER_NAMES_KEPT
from games.chat.services import MESSAGES
from games.lobby.substitutes import MOST_SUBSTITUTES
from games.matches.caps import TABLE_CHANGES, UNFINISHED_MATCHES
from games.matches.clocks.availability import MOST_VACATION_EVENTS
from games.moderation.reports.services import MAX_OPEN_ABOUT_ONE_PLAYER, OPEN_REPORTS
from games.tournaments.limits import ENTRY_CHANGES, LIVE_ENTRIES, MAX_LIVE_PER_ORGANISER
from players.api.idempotency import WHOLE_KEYS
from players.blocks.services import BLOCKS
from players.friends.services import MAX_FRIENDS
from players.notifications.targets import MAX_DEVICES, MAX_WEBHOOKS
from players.oauth.families import MAX_FAMILIES
from players.oauth.grants import MAX_GRANTS
from players.oauth.registration import MAX_APPS
from players.tokens.services import TOKENS
from tests.kit.docs import page

CAPS = (
    BLOCKS,
    ENTRY_CHANGES,
    LIVE_ENTRIES,
    MESSAGES,
    OPEN_REPORTS,
    TABLE_CHANGES,
    TOKENS,
    UNFINISHED_MATCHES,
)
# By the row of the manual's table that bounds them.
MODELS = {
    "Unfinished matches": "Match Seat Pool EndedSearch",
    "Play in a match": "Move Pack Hand Analysis ReadMarker",
    "Changes to a table": "ChangeCount Removal",
    "Substitutes": "FormerSeat",
    "Former names": "FormerName",
    "Messages": "Message",
    "Vacations": "Vacation",
    "Tournaments organised": "Tournament Pairing Par",
    "Tournaments entered": "Entrant Placing Reply",
    "Changes to an entry": "News",
    "Ratings": "Rating Performance Pair Encounter",
    "Friends": "Friendship",
    "Blocks": "Block",
    "Open reports": "Report",
    "Tokens": "Token",
    "Identities": "Identity AppleToken",
    "Webhooks": "Target",
    "Apps owned": "App",
    "Apps allowed": "Grant",
    "Sign-ins of an app": "Family",
    "Idempotency keys": "IdempotencyKey Receipt",
    "Notifications": "Notification Delivery",
    "Codes and mailed links": "LinkCode MailedLink UsedIdToken AuthorizationCode DeviceRequest",
    "Players": "Player Inbox Preferences Terms",
}
FILLED_BY_THE_SERVICE = "Damage Heartbeat Outage DailyCount"
FILLED_BY_MODERATORS = "AuditEntry BarredWord FormerTie MergedGuest"


@pytest.fixture(scope="module")
def stated():
    """Each row's cap, and what happens past it."""
    table = page("limits.md").split("## Caps")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines() if line.startswith("| ")]
    return {what.strip(): (cap.strip(), past) for what, cap, past in rows}


def test_every_model_that_players_can_fill_has_a_stated_bound(stated):
    """A new model needs a cap, or a rate and pruning. State it in the manual, and list it here."""
    ours = [model for model in apps.get_models() if not model.__module__.startswith("django.")]
    listed = " ".join([*MODELS.values(), FILLED_BY_THE_SERVICE, FILLED_BY_MODERATORS]).split()
    assert sorted(model.__name__ for model in ours if not model._meta.proxy) == sorted(listed)
    assert MODELS.keys() <= stated.keys()


def test_the_manual_gives_the_real_numbers(stated):
    numbers = {
        "Substitutes": MOST_SUBSTITUTES,
        "Former names": FORMER_NAMES_KEPT,
        "Vacations in a log": MOST_VACATION_EVENTS,
        "Tournaments organised": MAX_LIVE_PER_ORGANISER,
        "Friends": MAX_FRIENDS,
        "Open reports about one player": MAX_OPEN_ABOUT_ONE_PLAYER,
        "Webhooks": MAX_WEBHOOKS,
        "Devices": MAX_DEVICES,
        "Apps owned": MAX_APPS,
        "Apps allowed": MAX_GRANTS,
        "Sign-ins of an app": MAX_FAMILIES,
        "Idempotency keys": WHOLE_KEYS,
    }
    for cap in CAPS:
        (what,) = (what for what, (_, past) in stated.items() if f"(`{cap.name}`)" in past)
        numbers[what] = cap.most
    assert {cap.name for cap in CAPS} == Errors.cap_reached.sentences.keys() - {"merge"}
    assert {what: stated[what][0].split()[0].rstrip(",") for what in numbers} == {
        what: f"{number:,}" for what, number in numbers.items()
    }
