"""Who reacts to what, and in which order. Every hook is connected here, and nowhere else."""

from django.db.models.signals import post_save

from games.chat import receivers as chat
from games.chat import relevance as chat_relevance
from games.chat.merging import merge_messages
from games.clocks import standing
from games.core import hooks as game_hooks
from games.core import news
from games.lobby import parting, searches
from games.log import export as matches
from games.matches import needs
from games.matches import relevance as match_relevance
from games.matches.merging import merge_seats
from games.moderation import former_ties, names, pauses
from games.moderation import relevance as moderation_relevance
from games.moderation.merging import carry_sanctions_over
from games.programs import services as programs
from games.ratings import receivers as ratings
from games.ratings.merging import merge_statistics
from games.reports import receivers as reports
from games.reports.merging import merge_reports
from games.tournaments import accounts as tournaments
from games.tournaments import hooks as tournament_hooks
from games.tournaments import relevance as tournament_relevance
from games.tournaments import results as tournament_results
from players import hooks as player_hooks
from players.edits import announce_edit
from players.friends import account as friends
from players.friends import relevance as friend_relevance
from players.identities import account as identities
from players.models import Player
from players.notifications import account as notifications
from players.notifications.hooks import is_relevant
from players.oauth import account as apps


def connect() -> None:
    game_hooks.on_hand_scored.wire(tournament_results.follow_hand)
    game_hooks.on_match_end.wire(
        tournament_results.follow_match,  # A tournament is locked before any rating.
        ratings.follow_match,
    )
    game_hooks.before_start.wire(parting.free_unwelcome_seats, searches.end_other_searches)
    game_hooks.on_pause_lapsed.wire(pauses.restart_clocks)
    tournament_hooks.on_withdrawal.wire(former_ties.note_withdrawal)
    player_hooks.on_parting.wire(former_ties.note_parting)
    player_hooks.on_block.wire(parting.part_at_waiting_tables, tournaments.follow_block)
    player_hooks.on_standing_change.wire(
        tournaments.follow_standing,  # The next step marks the change as done.
        standing.visit_matches,
    )
    player_hooks.on_export.wire(
        matches.export_matches,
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
        chat.erase_messages,
        ratings.erase_ratings,
        reports.erase_reporter,
        identities.erase_identities,
        apps.erase_apps,
        friends.erase_friends,
        programs.erase_terms,
        notifications.erase_notifications,  # Last, as inboxes are always locked last.
    )
    player_hooks.on_merge.wire(
        merge_seats,  # It locks the live matches. Later steps see which seats stayed the guest's.
        tournaments.merge_entries,
        merge_messages,
        merge_statistics,
        merge_reports,
        friends.merge_friends,
        former_ties.merge_former_ties,
        carry_sanctions_over,
    )
    player_hooks.badge_count.wire(needs.count_all_needs)
    player_hooks.require_allowed_name.wire(names.require_allowed_name)
    player_hooks.turn_is_open.wire(news.turn_is_open)
    is_relevant.wire(
        match_relevance.is_relevant,
        chat_relevance.is_relevant,
        tournament_relevance.is_relevant,
        friend_relevance.is_relevant,
        moderation_relevance.is_relevant,
    )
    post_save.connect(notifications.follow_player, sender=Player)
    post_save.connect(announce_edit, sender=Player)
