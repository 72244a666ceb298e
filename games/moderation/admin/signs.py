from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from games.moderation import conflicts
from games.moderation.admin.base import moderator_of, render_page
from games.ratings import signs


def signs_view(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("players.view_player"):
        raise PermissionDenied
    found = conflicts.readable_signs(moderator_of(request))
    return render_page(request, "signs", {"title": "Signs worth a look", "limits": signs, **found})
