"""Removing what has expired, or was never used."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from players import networks
from players.api.idempotency import EXTRA_ANSWER_LIFETIME, KEY_LIFETIME
from players.identities.models import UsedIdToken
from players.models import IdempotencyKey, LinkCode, MailedLink, Player, Receipt

UNUSED_GUEST_LIFETIME = timedelta(days=30)
BATCH = 500


def prune() -> None:
    now = timezone.now()
    for rows in (
        IdempotencyKey.objects.filter(created_at__lt=now - KEY_LIFETIME),
        Receipt.objects.filter(created_at__lt=now - KEY_LIFETIME),
        LinkCode.objects.filter(expires_at__lt=now),
        MailedLink.objects.filter(expires_at__lt=now),
        UsedIdToken.objects.filter(expires_at__lt=now),
        Session.objects.filter(expire_date__lt=now),
        _unused_guests(),
    ):
        _delete_in_batches(rows)
    _drop_extra_answers()
    while networks.forget_some(BATCH):
        pass


def _drop_extra_answers() -> None:
    """Their keys stay, so that a repeat is not carried out."""
    since = timezone.now() - EXTRA_ANSWER_LIFETIME
    old = IdempotencyKey.objects.filter(is_extra=True, status__gt=0, created_at__lt=since)
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        IdempotencyKey.objects.filter(pk__in=batch).update(status=0, body=b"")


def _unused_guests() -> QuerySet[Player]:
    """Guests who have stayed away, and whom no other app knows: no seat, report or audit entry."""
    since = timezone.now() - UNUSED_GUEST_LIFETIME
    guests = Player.objects.filter(username=None, deleted_at=None, created_at__lt=since)
    guests = guests.exclude(tokens__last_used_at__gte=since)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not _is_within_players(relation):
            rows = relation.field.model._base_manager
            guests = guests.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


def _is_within_players(relation: ForeignObjectRel) -> bool:
    return relation.field.model.__module__.startswith("players.")


def _delete_in_batches(rows: QuerySet[Any]) -> None:
    """Short transactions, as SQLite has one writer at a time and moves are waiting."""
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            expired = rows.filter(pk__in=batch)
            # Lock these first. Django's cascade would lock a player after their inbox.
            list(expired.select_for_update().order_by("pk").values_list("pk"))
            expired.delete()
