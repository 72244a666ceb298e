"""What a new type of notification needs. `npm run check` asks for its words on the site."""

import pytest

from players.notifications.delivery.wording import wording_of
from players.notifications.models import Notification, NotificationType
from tests.kit.docs import page


def test_every_type_has_words_of_its_own():
    items = [Notification(type=kind, details={"tournament": "any"}) for kind in NotificationType]
    for item in items:
        item.tournament_name = None  # which reading an inbox adds
    assert len({wording_of(item).title for item in items}) == len(NotificationType)


@pytest.mark.parametrize("kind", NotificationType.values)
def test_a_type_fits_its_column_which_sqlite_would_not_check(kind):
    assert len(kind) <= Notification._meta.get_field("type").max_length


@pytest.mark.parametrize("kind", NotificationType.values)
def test_the_manual_lists_a_type_as_an_app_needs_a_channel_and_strings_for_each(kind):
    inbox = page("notifications.md").partition("## The inbox")[2].partition("\n## ")[0]
    rows = [line for line in inbox.splitlines() if line.startswith("| ")]
    assert any(f"`{kind}`" in row.split("|")[1] for row in rows), "Add it to docs/notifications.md."
