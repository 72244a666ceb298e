"""In a duplicate, the same play meets the same replies, since each is stored when first made."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

import orjson
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.engine.commands import Choice, Play
from games.engine.options import OPTIONS, Number
from games.engine.view import PlayPrompt, View
from games.matches.formats import load_choice
from games.tournaments.models import Reply, Tournament

KEPT_AFTER_THE_CLOSE = timedelta(days=1)
_DELETED_AT_ONCE = 2000


def reply(tournament_id: str, seen: View, choose: Callable[[View, int], Choice]) -> Choice:
    """What a bot does on seeing this. `choose` is asked only if nobody has met it before."""
    prompt = seen.you and seen.you.prompt
    if isinstance(prompt, PlayPrompt) and len(prompt.legal) == 1:
        return Play(prompt.legal[0])
    position = _position(seen)
    known = Reply.objects.filter(tournament=tournament_id, position=position)
    if (stored := known.values_list("choice", flat=True).first()) is None:
        choice = fresh_choice(tournament_id, seen, choose)
        new = Reply(tournament_id=tournament_id, position=position, choice=choice.to_json())
        Reply.objects.bulk_create([new], ignore_conflicts=True)
        stored = known.get().choice  # If two were thinking at once, the first to store it wins.
    return load_choice(stored)


def fresh_choice(tournament_id: str, seen: View, choose: Callable[[View, int], Choice]) -> Choice:
    """The seed is the same for every entrant, and is not published with the deals' secret."""
    seed = salted_hmac("duplicate", f"{tournament_id}:{_position(seen)}").digest()[:4]
    return choose(_without_match(seen), int.from_bytes(seed))


def _without_match(seen: View) -> View:
    """The view with no scores so far and no end near, so that each hand is played alone."""
    longest = OPTIONS["max_hands"]
    assert isinstance(longest, Number)
    return replace(
        seen,
        rules=replace(seen.rules, max_hands=longest.maximum),
        seats=tuple(replace(seat, total=0) for seat in seen.seats),
        scores=(),
    )


def prune() -> None:
    closed = Tournament.objects.filter(ended_at__lt=timezone.now() - KEPT_AFTER_THE_CLOSE)
    with_replies = closed.filter(Exists(Reply.objects.filter(tournament=OuterRef("pk"))))
    for tournament in list(with_replies):
        some = tournament.replies.values("pk")[:_DELETED_AT_ONCE]
        while Reply.objects.filter(pk__in=some).delete()[0]:
            pass


def _position(seen: View) -> str:
    """A key for what a seat knows. It omits what the deal fixes, and who has passed so far."""
    hand, you = seen.hand, seen.you
    assert hand is not None
    assert you is not None
    played = [card for trick in (*hand.tricks, hand.trick) if trick for card in trick.cards]
    facts = [hand.number, you.seat, hand.phase, you.received, played]
    return hashlib.sha256(orjson.dumps(facts)).hexdigest()[:32]
