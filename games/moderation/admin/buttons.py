"""Each action as a moderator meets it: its name, what it will do, and what it asks."""

from collections.abc import Callable
from dataclasses import dataclass

from games.moderation import app_actions, match_actions, player_actions, tournament_actions
from games.moderation.admin import forms, tournament_forms
from games.moderation.models import Action


@dataclass(frozen=True)
class Button:
    """An action as the panel offers it. `service` takes a context, the row's id and the answers."""

    action: Action
    label: str
    icon: str
    consequence: str
    service: Callable[..., None]
    form: type[forms.ActionForm] = forms.ActionForm
    destructive: bool = False
    in_rows: bool = False  # It is offered beside each thing that it fits, and not at the top.


MATCH_BUTTONS = (
    Button(
        Action.PAUSE,
        "Pause",
        "pause",
        "Nobody can move, and no clock runs, until a moderator resumes the match. "
        "A Swiss table resumes by itself after an hour, or after one turn if that is longer.",
        match_actions.pause,
    ),
    Button(
        Action.RESUME,
        "Resume",
        "play_arrow",
        "Play goes on. Whoever is to move gets a full clock, and keeps any extension.",
        match_actions.resume,
    ),
    Button(
        Action.EXTEND,
        "Extend the deadline",
        "more_time",
        "Everyone who is to move gets more time for that move, now or when play resumes.",
        match_actions.extend,
        forms.ExtendForm,
    ),
    Button(
        Action.WAKE,
        "Wake the bots",
        "alarm",
        "The bots are asked again to move. If they still do not, tell whoever runs the server.",
        match_actions.wake,
    ),
    Button(
        Action.REPLACE,
        "Replace a player",
        "smart_toy",
        "A bot plays their seat to the end, and they cannot return. Before the start, the seat is "
        "freed instead. If no player is left, the match is cancelled.",
        match_actions.replace,
        forms.ReplaceForm,
        destructive=True,
    ),
    Button(
        Action.CANCEL,
        "Cancel the match",
        "cancel",
        "The match ends now, with no result and no change to ratings. This cannot be undone.",
        match_actions.cancel,
        destructive=True,
    ),
    Button(
        Action.ANNUL,
        "Annul the match",
        "undo",
        "The result stops counting, and its effect on ratings and statistics is taken back. "
        "This cannot be undone.",
        match_actions.annul,
        destructive=True,
    ),
    Button(
        Action.REMOVE_MESSAGE,
        "Remove a message",
        "comments_disabled",
        "Its text disappears for everyone at the table. This cannot be undone.",
        match_actions.remove_message,
        forms.RemoveMessageForm,
        destructive=True,
    ),
    Button(
        Action.CLEAR_NAME,
        "Clear the name",
        "label_off",
        "The match loses its name, as does any other that its author gave the same one. The host "
        "can choose another, unless they are muted.",
        match_actions.clear_name,
        destructive=True,
    ),
)

PLAYER_BUTTONS = (
    Button(
        Action.WARN,
        "Warn",
        "warning",
        "The player is sent your reason, and the warning stays in their history.",
        player_actions.warn,
        forms.NotifyingForm,
    ),
    Button(
        Action.WITHDRAW_WARNING,
        "Withdraw a warning",
        "undo",
        "The player is told, and their history marks the warning as lifted.",
        player_actions.withdraw_warning,
        forms.WithdrawWarningForm,
    ),
    Button(
        Action.MUTE,
        "Mute",
        "volume_off",
        "The player can play but not chat. A longer mute that is in force stays as it is.",
        player_actions.mute,
        forms.TermForm,
    ),
    Button(
        Action.UNMUTE,
        "Lift the mute",
        "volume_up",
        "The player can chat again.",
        player_actions.unmute,
        forms.NotifyingForm,
    ),
    Button(
        Action.RESET_NAME,
        "Reset the name",
        "badge",
        "The player's display name becomes a neutral one, and their bio is cleared. They may "
        "choose another name, even while muted, but not this one again.",
        player_actions.reset_name,
        forms.ResetNameForm,
    ),
    Button(
        Action.RESTORE_NAME,
        "Restore the name",
        "undo",
        "The player gets back the name and the bio that they had before the reset.",
        player_actions.restore_name,
        forms.NotifyingForm,
    ),
    Button(
        Action.UNSUSPEND,
        "Lift the suspension",
        "lock_open",
        "The player can play again. Seats that bots have taken over are not given back.",
        player_actions.unsuspend,
        forms.NotifyingForm,
    ),
    Button(
        Action.SUSPEND,
        "Suspend",
        "block",
        "The player is shut out at once, and bots finish their matches. A longer suspension that "
        "is in force stays as it is.",
        player_actions.suspend,
        forms.TermForm,
        destructive=True,
    ),
    Button(
        Action.REVOKE_TOKENS,
        "Revoke tokens",
        "key_off",
        "The player is signed out on every device and in every app. A guest has no password, "
        "and so loses the account for good.",
        player_actions.revoke_tokens,
        forms.NotifyingForm,
        destructive=True,
    ),
    Button(
        Action.APPOINT,
        "Make a moderator",
        "shield_person",
        "The player can sign in here with their username and password, and do what moderators do.",
        player_actions.appoint,
    ),
    Button(
        Action.STAND_DOWN,
        "End the moderator role",
        "remove_moderator",
        "The player loses all access to this panel, a superuser's included.",
        player_actions.stand_down,
        destructive=True,
    ),
)

TOURNAMENT_BUTTONS = (
    Button(
        Action.RENAME_TOURNAMENT,
        "Rename",
        "badge",
        "Everyone sees the new name at once, on this season and on any other of the same name. "
        "The organiser is sent your reason.",
        tournament_actions.rename,
        tournament_forms.RenameTournamentForm,
    ),
    Button(
        Action.DISQUALIFY,
        "Disqualify an entrant",
        "person_remove",
        "Their results leave the standings and their statistics, they lose their seat, and they "
        "cannot join again. Other seasons are not affected. "
        "They are sent your reason. This cannot be undone.",
        tournament_actions.disqualify,
        tournament_forms.DisqualifyForm,
        destructive=True,
    ),
    Button(
        Action.ANNUL_TABLE,
        "Annul the table",
        "undo",
        "It earns nobody anything, and is nobody's absence. If it is in play, it ends now and the "
        "round goes on without it. Its players are told, without your reason. "
        "This cannot be undone.",
        tournament_actions.annul_table,
        tournament_forms.AnnulTableForm,
        destructive=True,
        in_rows=True,
    ),
    Button(
        Action.CANCEL_TOURNAMENT,
        "Cancel the tournament",
        "cancel",
        "It ends now with no winner, and its matches in play are cancelled. The organiser is sent "
        "your reason. This cannot be undone.",
        tournament_actions.cancel,
        forms.NotifyingForm,
        destructive=True,
    ),
)


APP_BUTTONS = (
    Button(
        Action.DISABLE_APP,
        "Disable the app",
        "block",
        "Every player's grant to it ends at once, with its webhooks and devices, and nobody can "
        "allow it again until it is enabled.",
        app_actions.disable,
        destructive=True,
    ),
    Button(
        Action.ENABLE_APP,
        "Enable the app",
        "lock_open",
        "Players can allow it again. No grant comes back.",
        app_actions.enable,
    ),
)
