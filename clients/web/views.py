"""The page that holds the table. It is the same for everyone: all else comes from the API."""

from functools import cache
from pathlib import Path

from django.contrib.staticfiles.finders import get_finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

FOLDER = Path(__file__).parent
# Folders that the first load leaves out.
LOADED_ON_DEMAND = (
    "apps",
    "care",
    "inbox",
    "lobby",
    "people",
    "providers",
    "results",
    "review",
    "rules",
    "settings",
    "setup",
    "slow",
    "tournaments",
)
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "manifest")),
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    ]
)
_POLICY = {"Content-Security-Policy": CONTENT_SECURITY_POLICY}
# The page holds the OAuth consent screen, and a popup there must keep the app that opened it.
_PAGE_POLICY = _POLICY | {"Cross-Origin-Opener-Policy": "unsafe-none"}


@cache
def _static_files(suffix: str) -> list[str]:
    paths = (
        Path(getattr(storage, "prefix", None) or "", name)
        for finder in get_finders()
        for name, storage in finder.list([])
    )
    return sorted(
        static(path.as_posix())
        for path in paths
        if path.parts[0] == "browser"
        and path.suffix == suffix
        and path.parent.name not in LOADED_ON_DEMAND
    )


@require_safe
@gzip_page
@cache_control(no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    """Names its modules, so that the browser fetches them at once, not import by import."""
    files = {"modules": _static_files(".js"), "styles": _static_files(".css")}
    return HttpResponse(render_to_string("browser/page.html", files), headers=_PAGE_POLICY)


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the paths below its own."""
    script = (FOLDER / "service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript", headers=_POLICY)


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"browser/icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Black Lady",
        "description": "Hearts, with friends or strong bots.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f1714",
        "theme_color": "#14533c",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
