"""Who reacts to what, and in which order. Every hook is connected here, and nowhere else."""

from django.db.models.signals import post_save

from games.care import receivers as care
from games.chat import receivers as chat
from games.lobby import parting, searches
from games.lobby.programs import receivers as programs
from games.matches import caps as match_caps
from games.matches import hooks as match_hooks
from games.matches import notices as match_notices
from games.matches import receivers as matches
from games.matches.clocks import availability
from games.matches.log.export import export_matches
from games.moderation import pauses
from games.moderation import receivers as moderation
from games.moderation.reports import receivers as reports
from games.moderation.reports.services import require_room_for_reports
from games.ratings import receivers as ratings
from games.tournaments import damage as tournament_damage
from games.tournaments import hooks as tournament_hooks
from games.tournaments import receivers as tournaments
from games.tournaments import results as tournament_results
from games.tournaments.entering import require_room_for_entries
from games.tournaments.selectors import billing_columns
from games.tournaments.swiss.tables import given_places
from players import hooks as player_hooks
from players.blocks.services import require_room_for_blocks
from players.friends import receivers as friends
from players.friends.services import end_friendship, require_room_for_friends
from players.identities import receivers as identities
from players.models import Player
from players.notifications import hooks as notification_hooks
from players.notifications import receivers as notifications
from players.oauth import receivers as apps
from players.public.edits import announce_edit


def connect() -> None:
    match_hooks.on_hand_scored.wire(tournament_results.follow_hand)
    match_hooks.on_match_end.wire(
        care.recount_series,  # It locks later matches, which come before tournaments.
        tournament_results.follow_match,  # A tournament is locked before any rating.
        ratings.follow_match,
        match_caps.forget_table_changes,
    )
    match_hooks.before_start.wire(parting.free_unwelcome_seats, searches.end_other_searches)
    match_hooks.on_pause_lapsed.wire(pauses.restart_clocks)
    match_hooks.on_repair.wire(tournament_damage.follow_repair)
    match_hooks.given_places.wire(given_places)
    match_hooks.billing_columns.wire(billing_columns)
    tournament_hooks.on_withdrawal.wire(moderation.note_withdrawal)
    tournament_hooks.require_allowed_name.wire(moderation.require_allowed_tournament_name)
    player_hooks.on_parting.wire(moderation.note_parting)
    player_hooks.while_blocking.wire(end_friendship)
    player_hooks.on_block.wire(
        parting.part_at_waiting_tables, parting.part_from_substitutes, tournaments.follow_block
    )
    player_hooks.on_availability_change.wire(
        parting.check_substitutes,
        tournaments.follow_availability,  # The next step marks the change as done.
        availability.visit_urgent_matches,
    )
    player_hooks.on_export.wire(
        export_matches,
        care.export_names,
        chat.export_messages,
        ratings.export_ratings,
        reports.export_reports,
        tournaments.export_tournaments,
        identities.export_identities,
        friends.export_friends,
        programs.export_terms,
        notifications.export_notifications,
        apps.export_apps,
    )
    player_hooks.on_erase.wire(
        care.erase_names,  # First, as it locks matches.
        chat.erase_messages,
        ratings.erase_ratings,
        reports.erase_reporter,
        identities.erase_identities,
        apps.erase_apps,
        friends.erase_friends,
        programs.erase_terms,
        notifications.erase_notifications,  # Last, as inboxes are always locked last.
    )
    player_hooks.before_merge.wire(
        require_room_for_blocks,
        require_room_for_friends,
        match_caps.require_room_to_merge,
        require_room_for_entries,
        require_room_for_reports,
    )
    player_hooks.on_merge.wire(
        care.merge_tables,  # First, as it locks matches.
        matches.merge_seats,  # It settles whose each seat is.
        tournaments.merge_entries,
        chat.merge_messages,
        ratings.merge_statistics,
        reports.merge_reports,
        friends.merge_friends,
        moderation.merge_former_ties,
        moderation.carry_sanctions_over,
        notifications.merge_notifications,
    )
    player_hooks.require_allowed_name.wire(moderation.require_allowed_name)
    player_hooks.current_title.wire(care.current_title, tournaments.current_title)
    notification_hooks.badge_count.wire(matches.badge_count)
    notification_hooks.turn_is_open.wire(matches.turn_is_open)
    notification_hooks.last_moved_at.wire(match_notices.last_moved_at)
    notification_hooks.turn_is_unanswered.wire(match_notices.turn_is_unanswered)
    notification_hooks.match_name.wire(match_notices.match_name)
    notification_hooks.tables.wire(match_notices.tables)
    notification_hooks.tournament_name.wire(tournaments.tournament_name)
    notification_hooks.may_open_tournament.wire(tournaments.may_open_tournament)
    notification_hooks.is_relevant.wire(
        matches.is_relevant,
        chat.is_relevant,
        tournaments.is_relevant,
        friends.is_relevant,
        moderation.is_relevant,
    )
    post_save.connect(notifications.follow_player, sender=Player)
    post_save.connect(announce_edit, sender=Player)
