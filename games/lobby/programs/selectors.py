from django.db.models import QuerySet

from games.engine.presets import PRESETS
from games.lobby.programs.answers import ProgramJson, ProgramTermsJson
from games.lobby.programs.models import Terms
from players.api import presence
from players.blocks.selectors import reachable_by
from players.models import InvitationsFrom, Player
from players.public.selectors import public_player


def directory(reader: Player) -> QuerySet[Player]:
    """The programs that anyone may invite."""
    programs = reachable_by(reader).filter(automated=True, invitations_from=InvitationsFrom.ANYONE)
    return programs.select_related("challenge_terms")


def programs_json(programs: list[Player]) -> list[ProgramJson]:
    online = presence.online([program.pk for program in programs if program.show_online])
    return [
        {
            "player": public_player(program),
            "username": program.username or "",
            "bio": program.bio,
            "online": program.pk in online,
            **terms_json(Terms.of(program)),
        }
        for program in programs
    ]


def terms_json(terms: Terms) -> ProgramTermsJson:
    return {
        "presets": list(PRESETS) if terms.presets is None else terms.presets,
        "min_turn_seconds": terms.min_turn_seconds,
        "max_turn_seconds": terms.max_turn_seconds,
    }
