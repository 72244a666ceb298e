"""Who is in the demo, and what they have been up to."""

import random
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from config.core.errors import Errors
from games.chat.models import Message
from games.chat.services import send_message
from games.lobby import services as lobby
from games.matches.models import Match
from games.moderation import activity, decisions, match_actions, player_actions, roles
from games.moderation.audit import ActionContext
from games.moderation.demo.tables import open_table, play, started
from games.moderation.models import Action, DailyCount
from games.moderation.reports.models import Reason, Report
from games.moderation.reports.services import file_report
from games.ratings.signs import worst_pairs
from players.models import Player
from players.profile.services import create_guest

MODERATOR = "demo-moderator"
_REGULARS = ("Moonbeam", "Two of Clubs", "Duckling", "Void in Spades", "Zoë", "Дама пик")


@transaction.atomic
def fill() -> str:
    """Returns the moderator's password. Nobody can sign in as any of the other players."""
    if Match.objects.exists() or Player.objects.filter(is_superuser=False).exists():
        raise Errors.not_empty()
    moderator, password = _member("Demo Moderator"), secrets.token_urlsafe(12)
    moderator.set_password(password)
    moderator.save()
    roles.grant_role(moderator)
    regulars = [_member(name) for name in _REGULARS]
    _everyday_play(regulars)
    _a_heckler(moderator, regulars)
    _two_allies(moderator, regulars)
    _an_absentee(regulars)
    _a_bad_name(moderator, regulars)
    _tables_in_trouble(moderator, regulars)
    _count_past_days()
    return password


def _everyday_play(regulars: list[Player]) -> None:
    for _ in range(30):
        people = random.sample(regulars, random.randint(1, 4))
        began = _ago(days=random.uniform(4, activity.CHART_DAYS))
        with started(people, began, hands=1, rated=len(people) == 4) as table:
            play(table, seconds_a_move=random.randint(4, 6000))
    open_table(regulars[:1], _ago(hours=5))
    lobby.cancel(open_table(regulars[1:2], _ago(hours=30)), regulars[1])


def _a_heckler(moderator: Player, regulars: list[Player]) -> None:
    heckler, (victim, witness) = _member("Table Flipper"), regulars[:2]
    player_actions.warn(ActionContext(moderator, "Please stop mocking other players."), heckler.pk)
    with started([victim, heckler, witness], _ago(hours=7)) as table:
        play(table, moves=130, seconds_a_move=60)
    said = _chat(
        table.match.pk,
        _ago(hours=6),
        (victim, "Good luck, all!"),
        (witness, "You too. Go easy with the queen."),
        (heckler, "who passes THAT"),
        (victim, "Sorry, I'm still learning."),
        (heckler, "You are the dumbest player I have ever seen. Uninstall, idiot."),
        (witness, "Hey, no need for that."),
    )
    for reporter, details in ((victim, "This has gone on for two hands."), (witness, "")):
        _report(reporter, heckler, Reason.ABUSE, details, 5, table.match.pk, said[4].seq)


def _two_allies(moderator: Player, regulars: list[Player]) -> None:
    allies = [_member("Left Bower"), _member("Right Bower")]
    for days in range(14, 0, -1):  # They play until the sign lists them.
        with started([*allies, *regulars[2:4]], _ago(days=days), rated=True) as table:
            play(table, allies=allies)
        if days == 14:
            context = ActionContext(
                moderator, "Two players admitted to sharing their cards by phone."
            )
            match_actions.annul(context, table.match.pk)
        if worst_pairs():
            break
    details = "They never drop the queen on each other. Look at the last few hands."
    _report(regulars[2], allies[0], Reason.CHEATING, details, hours=3, match=table.match.pk)


def _an_absentee(regulars: list[Player]) -> None:
    absentee = _member("Back in Five")
    for days in (14, 9, 3):
        with started([regulars[3], absentee], _ago(days=days), hands=1) as table:
            play(table, absent=absentee)
    details = "Joins, then never moves."
    _report(regulars[3], absentee, Reason.STALLING, details, hours=2, match=table.match.pk)


def _a_bad_name(moderator: Player, regulars: list[Player]) -> None:
    _report(regulars[4], create_guest("Official Admin")[0], Reason.NAME, "Not one.", hours=1)
    report = _report(regulars[5], regulars[0], Reason.CHEATING, "Shot the moon twice.", hours=40)
    context = ActionContext(moderator, "The replays show good cards and nothing else.")
    decisions.decide(context, report, decisions.Decision(Action.DISMISS_REPORT))


def _tables_in_trouble(moderator: Player, regulars: list[Player]) -> None:
    with started(regulars[2:], _ago(hours=20)) as table:
        play(table, moves=70, seconds_a_move=600)
    match_actions.pause(ActionContext(moderator, "A player asked for a break."), table.match.pk)
    with started(regulars[5:], _ago(minutes=9)):
        pass  # Its bots owe their passes, so it is stalled until a worker runs.


def _count_past_days() -> None:
    for ago in range(1, activity.CHART_DAYS):
        day = _ago(days=ago).date()
        noon = datetime.combine(day, time(12), UTC)
        live = Match.objects.filter(created_at__lte=noon).exclude(ended_at__lt=noon).count()
        finished = Match.objects.filter(activity.finished_on(day)).count()
        DailyCount.objects.update_or_create(day=day, defaults={"live": live, "finished": finished})
    activity.record_counts()


def _member(name: str) -> Player:
    player = Player(display_name=name, username=name.lower().replace(" ", "-"))
    player.created_at = _ago(days=random.uniform(activity.CHART_DAYS, 200))
    player.set_unusable_password()
    player.save()
    return player


def _chat(match_id: str, since: datetime, *lines: tuple[Player, str]) -> Sequence[Message]:
    said = [send_message(match_id, author, text)[1] for author, text in lines]
    for minutes, message in enumerate(said):
        message.at = since + timedelta(minutes=minutes)
        message.save(update_fields=["at"])
    return said


def _report(
    reporter: Player,
    player: Player,
    reason: Reason,
    details: str,
    hours: float,
    match: str | None = None,
    message: int | None = None,
) -> Report:
    report, _ = file_report(reporter, player.pk, reason, details, match, message)
    report.created_at = _ago(hours=hours)
    report.save(update_fields=["created_at"])
    return report


def _ago(**span: float) -> datetime:
    return timezone.now() - timedelta(**span)
