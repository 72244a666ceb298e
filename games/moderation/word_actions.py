"""Keeping the list of barred words."""

from collections.abc import Collection, Sequence

from django.db import transaction

from config.core.errors import Errors, InvalidRequest
from games.moderation import roles
from games.moderation.audit import ActionContext
from games.moderation.models import Action
from players.names.barred_words.models import MAX_WORD_LENGTH, MAX_WORDS, BarredWord
from players.names.barred_words.spelling import search_key


@transaction.atomic
def bar_words(context: ActionContext, words: Sequence[str]) -> int:
    """Returns how many were new."""
    roles.require_right(context.moderator, roles.ACT_ON_PLAYERS)
    listed = set(BarredWord.objects.values_list("key", flat=True))
    new = {key: word for word in words if (key := _checked_key(word)) not in listed}
    if len(listed) + len(new) > MAX_WORDS:
        raise Errors.too_many_words(limit=MAX_WORDS)
    if new:
        rows = [BarredWord(text=word, key=key) for key, word in new.items()]
        BarredWord.objects.bulk_create(rows, ignore_conflicts=True)
        context.record(Action.BAR_WORDS, details={"words": sorted(new.values())})
    return len(new)


@transaction.atomic
def unbar_words(context: ActionContext, word_ids: Collection[int]) -> int:
    """Returns how many were still on the list."""
    roles.require_right(context.moderator, roles.ACT_ON_PLAYERS)
    chosen = BarredWord.objects.filter(pk__in=word_ids)
    if words := [word.text for word in chosen.select_for_update()]:
        chosen.delete()
        context.record(Action.UNBAR_WORDS, details={"words": words})
    return len(words)


def _checked_key(word: str) -> str:
    key = search_key(word)
    if len(word) > MAX_WORD_LENGTH:
        raise InvalidRequest({"words": f"“{word[:20]}…” is over {MAX_WORD_LENGTH} characters."})
    # Refuse symbols, since "a$$" would be stored as "a" and would bar that word.
    if not key.strip() or any(each.isdigit() or each in "@$!|*" for each in word):
        raise InvalidRequest(
            {"words": f"Write “{word}” in letters. Digits and symbols in their place are found."}
        )
    return key
