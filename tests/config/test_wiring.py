"""How the parts of the service are joined."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.core import rows
from config.core.hooks import Hook, Question
from games.engine.presets import resolve_rules
from games.matches.changes import changing
from games.matches.models import Match, Seat, SeatKind
from games.matches.opening import Opening, open_match
from players import hooks
from players.api import endpoints
from players.notifications.receivers import erase_notifications


@pytest.mark.parametrize("kind", [Hook, Question])
def test_a_hook_with_nothing_connected_is_an_error(kind):
    with pytest.raises(ImproperlyConfigured, match="is_open"):
        kind("is_open")()


def test_a_deletion_locks_the_inbox_last():
    assert hooks.on_erase.steps[-1] is erase_notifications


def test_an_endpoint_must_state_its_scope():
    class Silent(endpoints.PlayerView):
        pass

    with pytest.raises(ImproperlyConfigured, match="Silent must state its `scope`"):
        Silent.as_view()


def test_a_match_opens_with_no_creator_and_spends_no_limit(api, rate_limits, monkeypatch):
    guests = [api.guest() for _ in range(4)]
    monkeypatch.setattr("config.core.rate_limits.RateLimit.spend", None)
    seats = [Seat(kind=SeatKind.PLAYER, player_id=guest.id) for guest in guests]
    rules = resolve_rules("black_lady", {})
    match = open_match(Opening(rules=rules, seats=seats, preset="black_lady")).match
    assert (match.status, match.host_seat, match.invite_code) == ("active", None, "")


def test_an_edit_inside_a_json_value_is_stored(api):
    match_id = api.guest().post("/matches", {}).ok(201)["id"]
    with changing(match_id) as table:
        table.match.rules["target"] = 77
    match = Match.objects.get(pk=match_id)
    assert match.rules["target"] == 77

    shallow = dict(vars(match))
    match.rules["target"] = 78
    rows.update(match, since=shallow)
    assert Match.objects.get(pk=match_id).rules["target"] == 78
