"""Small pieces of the admin's pages. Whatever a player wrote is escaped on its way through."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from games.engine.cards import SUIT_NAMES, Card, suit_of
from games.engine.presets import PRESETS
from games.matches.models import Match, Status
from games.moderation.activity import is_stalled
from games.moderation.reports.models import Outcome, Report
from games.ratings.models import Pair
from players.models import FOREVER, Player

register = template.Library()

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_TONES: dict[str, str] = {
    Status.WAITING: "info",
    Status.ACTIVE: "good",
    Status.PAUSED: "warn",
    Status.ANNULLED: "bad",
}


@register.simple_tag
def admin_url(row: Model, page: str = "change", *args: object) -> str:
    return reverse(
        f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk, *args]
    )


@register.filter
def player_link(player: Player | None) -> str:
    """`bdi` keeps a right-to-left name from reordering the words around it."""
    if player is None:
        return ""
    return format_html('<a class="bl-link" href="{}"><bdi>{}</bdi></a>', admin_url(player), player)


@register.filter
def match_link(match_id: str | None) -> str:
    if not match_id:
        return ""
    url = reverse("admin:games_match_change", args=[match_id])
    return format_html('<a class="bl-link bl-id" href="{}">{}</a>', url, match_id[:8])


@register.filter
def tournament_link(tournament_id: str, text: str = "tournament") -> SafeString:
    url = reverse("admin:tournaments_tournament_change", args=[tournament_id])
    return format_html('<a class="bl-link" href="{}"><bdi>{}</bdi></a>', url, text)


@register.filter
def badge(text: str, tone: str = "plain") -> SafeString:
    return format_html('<span class="bl-badge bl-{}">{}</span>', tone, text)


@register.filter
def status_badge(match: Match) -> SafeString:
    if is_stalled(match):
        return badge("Stalled", "bad")
    return badge(Status(match.status).label, _TONES.get(match.status, "plain"))


@register.filter
def shared_matches_url(pair: Pair) -> str:
    return f"{reverse('admin:games_match_changelist')}?pair={pair.pk}"


@register.filter
def preset_title(preset: str) -> str:
    return PRESETS[preset].title if preset in PRESETS else preset


@register.filter
def game(match: Match) -> str:
    return f"{preset_title(match.preset)}, {'rated' if match.rated else match.visibility}"


@register.filter
def excerpt(report: Report) -> str:
    match_name = report.match_name if report.about_match_name else ""
    if quoted := report.message_text or report.tournament_name or match_name:
        return f"“{Truncator(quoted).chars(70)}”"
    return Truncator(report.details).chars(70)


@register.filter
def report_badge(report: Report) -> SafeString:
    if report.is_open:
        return badge("Open", "warn")
    return badge(
        report.get_outcome_display(), "bad" if report.outcome == Outcome.UPHELD else "plain"
    )


@register.filter
def player_badges(player: Player) -> SafeString:
    marks = [
        (player.deleted_at, "Deleted", "plain"),
        (player.is_suspended, f"Suspended {until(player.suspended_until)}", "bad"),
        (player.is_muted, f"Muted {until(player.muted_until)}", "warn"),
        (player.is_staff, "Superuser" if player.is_superuser else "Moderator", "info"),
        (player.automated, "Program", "plain"),
    ]
    return format_html_join(" ", "{}", ((badge(text, tone),) for on, text, tone in marks if on))


@register.filter
def until(end: datetime | None) -> str:
    if end is None:
        return ""
    return "for good" if end == FOREVER else f"until {end:%Y-%m-%d %H:%M} UTC"


@register.filter
def when(moment: datetime) -> SafeString:
    """As "3 hours ago" or "in 2 days", with the exact time on hover."""
    seconds = round((timezone.now() - moment).total_seconds())
    return format_html(
        '<time datetime="{}" title="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{moment:%Y-%m-%d %H:%M:%S} UTC",
        f"{duration(seconds)} ago" if seconds >= 0 else f"in {duration(-seconds)}",
    )


@register.filter
def duration(seconds: float) -> str:
    unit = next((unit for unit, length in _UNITS.items() if seconds >= length), "second")
    count = int(seconds // _UNITS[unit])
    return f"{count} {unit}{'' if count == 1 else 's'}"


@register.filter
def card(shown: Card, style: str = "") -> SafeString:
    """Drawn with the symbols in parts/suits.html."""
    rank, suit = shown[0].replace("T", "10"), SUIT_NAMES[suit_of(shown)]
    return format_html(
        '<span class="bl-card bl-{suit} {style}" role="img" aria-label="{rank} of {suit}">'
        '{rank}<svg><use href="#{suit}"/></svg></span>',
        rank=rank,
        suit=suit,
        style=style,
    )


@register.simple_tag
def cards(shown: Iterable[Card], marked: Iterable[Card] | Card = ()) -> SafeString:
    to_mark, drawn = [marked] if isinstance(marked, str) else list(marked), []
    for each in shown:
        drawn.append((card(each, "bl-marked" if each in to_mark else ""),))
        if each in to_mark:
            to_mark.remove(each)  # With two decks, mark only one of two equal cards.
    return format_html('<span class="bl-cards">{}</span>', format_html_join("", "{}", drawn))
