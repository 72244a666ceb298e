"""The rematches that have followed a match, and theirs in turn."""

from games.matches.models import Match, Status
from games.matches.series import MOST_FOLLOWED


def later_matches(match: Match) -> list[Match] | None:
    """None if there are too many to follow."""
    rows = Match.objects.only("created_at", "earlier", "status")
    found: dict[str, Match] = {}
    # A rematch that 1.1.0 opened has no `previous`.
    step = rows.filter(previous=match) | rows.filter(pk=match.rematch_id)
    while new := {each.pk: each for each in step[: MOST_FOLLOWED + 1] if each.pk not in found}:
        found |= new
        if len(found) > MOST_FOLLOWED:
            return None
        step = rows.filter(previous__in=new)
    return list(found.values())


def latest_over(matches: list[Match]) -> Match:
    """If the chain has forked, the end of the branch with the most finished matches."""

    def progress(match: Match) -> int:
        before: int = match.earlier["matches"] if match.earlier else 0
        return before + (match.status == Status.FINISHED)

    over = (match for match in matches if not match.is_live)
    return max(over, key=lambda match: (progress(match), match.created_at))
