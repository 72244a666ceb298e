from config.core.errors import Errors
from games.lobby.programs.models import Terms
from players.availability.locks import acting
from players.models import Player


def require_program(player: Player) -> None:
    if not player.automated:
        raise Errors.not_a_program()


def set_terms(
    program: Player,
    min_turn_seconds: int,
    presets: list[str] | None = None,
    max_turn_seconds: int | None = None,
) -> Terms:
    with acting(program):
        terms = Terms(
            player=program,
            presets=presets and list(dict.fromkeys(presets)),
            min_turn_seconds=min_turn_seconds,
            max_turn_seconds=max_turn_seconds,
        )
        terms.save()
    return terms
