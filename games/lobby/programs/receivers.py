from games.lobby.programs.answers import ProgramExport
from games.lobby.programs.models import Terms
from games.lobby.programs.selectors import terms_json
from players.models import Player


def export_terms(player: Player) -> ProgramExport:
    return {"program": terms_json(Terms.of(player)) if player.automated else None}


def erase_terms(player: Player) -> None:
    Terms.objects.filter(player=player).delete()
