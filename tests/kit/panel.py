"""The admin panel, as one signed-in member of staff uses it. Paths are relative to /admin/.

panel.act(match_page(table.id), "pause")
"""

import html
import re

from django.test import Client

from games.moderation.roles import grant_role
from players.models import Player
from tests.kit.accounts import sign_up
from tests.kit.worker import committing


def match_page(match_id):
    return f"games/match/{match_id}/change/"


def player_page(player_id):
    return f"players/player/{player_id}/change/"


def report_page(report_id):
    return f"reports/report/{report_id}/change/"


def tournament_page(tournament_id):
    return f"tournaments/tournament/{tournament_id}/change/"


def text_of(response):
    """What a reader sees: no tags, and single spaces."""
    body = re.sub(r"<(script|style)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"""<(?:"[^"]*"|[^">])*>""", "", body)).split())


class Panel:
    """`plays` is the same person's client for the API, since moderators play too."""

    def __init__(self, api, username, superuser=False):
        self.plays, self.client = sign_up(api, username), Client()
        self.player = Player.objects.get(pk=self.plays.id)
        self.player.is_superuser = superuser
        self.player.save()
        grant_role(self.player)
        self.client.force_login(self.player)

    def get(self, path, **query):
        return self.client.get(f"/admin/{path}", query)

    def post(self, path, **fields):
        with committing():
            return self.client.post(f"/admin/{path}", fields)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200
        return text_of(response)

    def listed(self, path, **query):
        return [row.pk for row in self.get(path, **query).context["cl"].result_list]

    def offered(self, page):
        return set(re.findall(r"/do/(\w+)/", self.get(page).text))

    def attempt(self, page, action, **fields):
        return self.post(page.replace("change/", f"do/{action}/"), **{"reason": "Why."} | fields)

    def act(self, page, action, **fields):
        response = self.attempt(page, action, **fields)
        assert response.get("Location") == f"/admin/{page}", text_of(response)

    def hidden_fields(self, path):
        """What a browser would send back unseen, having opened the form at `path`."""
        form = self.get(path).context["form"]
        return {field.name: field.value() for field in form.hidden_fields()}

    def decide(self, report_id, verdict, **fields):
        fields = {"verdict": verdict, "term": "1 day", "reason": "Why."} | fields
        return self.post(report_page(report_id), **fields)
