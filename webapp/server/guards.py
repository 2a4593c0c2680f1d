"""What stands between the public and the routes: headers, cross-site checks, a token, rates."""

import hmac
from typing import Any

from flask import Flask, Response, abort, after_this_request, request
from flask_limiter import Limiter
from werkzeug.middleware.proxy_fix import ProxyFix

from generator.i18n import tr
from webapp.common import clients
from webapp.common.owners import presented_token
from webapp.common.rest import API_TOKEN_HEADER
from webapp.common.service import service
from webapp.play.access import holds_a_seat
from worker.settings import Settings

_PASS_COOKIE = "onematch_pass"
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_SVG_POLICY = "default-src 'none'; img-src data:; frame-ancestors 'none'; sandbox"
_MAKE_DECKS = (
    "decks_api.create_deck",
    "decks_api.create_pdf",
    "studio.make_deck",
    "studio_drafts.make",
    "studio_my_decks.copy",
    "decks.lay_out_again",
    "decks.next_part",
    "decks_editing.keep",
    "play.quick_game",
    "play.print_some",
    "play.explore_quick_deck",
    "explorer.poster",
    "explorer.checked_poster",
)
_WORK = (
    "studio_calls.",
    "studio_drafts.",
    "explorer.",
    "explorer_api.",
    "decks_editing.",
    "studio_api.search_art",
)
_OPEN_TO_ALL = "health.health", "assets.display_font", "i18n.script"
_REDIS_SECONDS = 0.3  # The limiter falls back to memory, well within the time for a 503.


def guard(app: Flask, settings: Settings) -> None:
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, hops, x_proto=1, x_host=1, x_port=1, x_prefix=1)  # type: ignore[method-assign]
    app.before_request(_require_api_token)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    _limit_rates(app, settings)


def _is_open(endpoint: str) -> bool:
    return endpoint in _OPEN_TO_ALL or endpoint.rpartition(".")[2] == "static"


def _require_api_token() -> None:
    wanted = service().settings.api_token
    if not wanted or _is_open(request.endpoint or ""):
        return
    sent = request.authorization
    offered = [request.headers.get(API_TOKEN_HEADER), sent and (sent.token or sent.get("password"))]
    if any(hmac.compare_digest(each.encode(), wanted.encode()) for each in offered if each):
        if sent and sent.type == "basic":
            after_this_request(_give_pass)
        return
    if hmac.compare_digest(request.cookies.get(_PASS_COOKIE, "").encode(), _pass().encode()):
        return
    # One header cannot hold two tokens, and these were only ever given to someone let in.
    if request.blueprint in ("play_api", "play") and holds_a_seat():
        return
    if request.endpoint == "decks_api.delete_deck" and request.view_args:
        job = service().jobs.get(request.view_args["deck_id"])
        if job and job.is_owner(presented_token()):
            return
    abort(
        401,
        tr(
            "This service is private. Send its token as Authorization: Bearer TOKEN or, in a "
            "browser, give it as the password."
        ),
    )


def _pass() -> str:
    return hmac.new(service().settings.api_token.encode(), b"onematch pass", "sha256").hexdigest()


def _give_pass(response: Response) -> Response:
    """A browser repeats a password only below the path that asked, and not beside a bearer."""
    response.set_cookie(
        _PASS_COOKIE, _pass(), httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response


def _refuse_other_sites() -> None:
    """Browsers say where a request comes from. Programs such as curl say nothing, and pass."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    elif origin == "null":
        # A browser that is set to send no referrer says this over plain HTTP. Only from our own
        # forms does it also bring a SameSite=Strict cookie.
        is_ours = clients.SITE_COOKIE in request.cookies
    else:
        is_ours = origin is None or origin.partition("://")[2] == request.host
    if not is_ours:
        abort(
            403, tr("This came from another site, so nothing was done. Use this site's own form.")
        )


def _add_headers(response: Response) -> Response:
    is_svg = response.mimetype == "image/svg+xml"
    response.headers["Content-Security-Policy"] = _SVG_POLICY if is_svg else _PAGE_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.view_args and request.view_args.keys() & {"deck_id", "code"}:
        response.headers["X-Robots-Tag"] = "noindex"
    if response.mimetype == "text/html" and request.method == "GET":
        clients.give_browser_cookie(response)
    return response


def _limit_rates(app: Flask, settings: Settings) -> None:
    """Only work is counted. Polling and downloading never are."""
    timeouts = {"socket_timeout": _REDIS_SECONDS, "socket_connect_timeout": _REDIS_SECONDS}
    limiter = Limiter(
        clients.client,
        app=app,
        storage_uri=settings.redis_url or "memory://",
        storage_options=timeouts if settings.redis_url else {},  # type: ignore[arg-type]
        in_memory_fallback_enabled=True,
        key_prefix="onematch",
    )
    app.extensions["onematch-limiter"] = limiter  # Its decorators hold it only weakly.
    views: dict[str, Any] = app.view_functions
    for endpoint in list(views):
        if scope := _scope_of(endpoint):
            rate = getattr(settings, f"{scope}_rate")
            by_browser = limiter.shared_limit(rate, scope)
            # What one browser is refused costs the others at its address nothing.
            by_address = limiter.shared_limit(
                clients.rate_for_an_address(rate),
                scope,
                key_func=clients.address,
                deduct_when=lambda response: response.status_code != 429,
            )
            views[endpoint] = by_browser(by_address(views[endpoint]))


def _scope_of(endpoint: str) -> str | None:
    if endpoint in _MAKE_DECKS:
        return "deck"
    if endpoint == "play_api.create_room":
        return "room"
    return "studio" if endpoint.startswith(_WORK) and not _is_open(endpoint) else None
