import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.matches.models import Match, Status
from players.models import Player
from tests.kit.panel import text_of


def test_the_demo_fills_every_page_and_its_sign_in_works(api):
    printed, client = StringIO(), Client()
    call_command("demo", stdout=printed)
    username, password = re.findall(r"(?:Username|Password): (\S+)", printed.getvalue())
    client.post("/admin/login/", {"username": username, "password": password})
    assert set(Match.objects.values_list("status", flat=True)) == set(Status.values)
    dashboard, signs = (text_of(client.get(path)) for path in ("/admin/", "/admin/signs/"))
    assert "Open reports5" in dashboard
    assert "Stalled matches1" in dashboard
    assert "Back in Five 3 3 6" in signs
    assert "Left Bower" in signs
    (shared,) = re.findall(
        r'href="(/admin/games/match/\?pair=[^"]+)"', client.get("/admin/signs/").text
    )[:1]
    assert client.get(shared).context["cl"].result_count >= 5
    assert [p.username for p in Player.objects.all() if p.has_usable_password()] == [username]
    call_command("check_log")


def test_the_demo_leaves_a_database_in_use_alone(api):
    api.guest()
    with pytest.raises(CommandError, match="no players or matches"):
        call_command("demo")
    assert Player.objects.count() == 1
