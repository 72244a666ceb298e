"""A moderator's action on a player of a running service."""

_MODERATE = """
from datetime import timedelta
from games.moderation import player_actions
from games.moderation.audit import ActionContext
from players.models import Player
root = Player.objects.filter(username="root-{player}").first()
root = root or Player.objects.create_superuser("root-{player}", "{player}@example.com")
player_actions.{act}(ActionContext(root, "Threats"), "{player}", {term})
"""


def moderate(service, player_id, act, term=""):
    service.run("shell", "-c", _MODERATE.format(player=player_id, act=act, term=term))
