"""Who owns a deck: whoever has its token, which a browser keeps in a cookie."""

import secrets

from flask import abort, request
from werkzeug.wrappers import Response

from generator.i18n import tr
from webapp.common.service import NOT_YOURS, service
from worker.store.jobs import Job, token_digest
from worker.store.studio_decks import StudioDeck

OWNER_COOKIE = "onematch_owner"
_OWNER_COOKIE_SECONDS = 365 * 24 * 60 * 60


def own_job(deck_id: str) -> Job:
    """For pages. Programs are refused by `require_owner`."""
    job = service().job(deck_id)
    if not job.is_owner(presented_token()):
        abort(403, NOT_YOURS)
    return job


def own_job_if_kept(deck_id: str) -> Job | None:
    job = service().jobs.get(deck_id)
    return job if job and job.is_owner(presented_token()) else None


def owner() -> str:
    return token_digest(presented_token())


def own_deck_if_kept(deck_id: str) -> StudioDeck | None:
    return service().decks.owned(deck_id, owner())


def new_token() -> str:
    return secrets.token_urlsafe(24)


def browser_token() -> str:
    """One token owns all that a browser makes."""
    return request.cookies.get(OWNER_COOKIE) or new_token()


def with_owner_cookie(response: Response, token: str) -> Response:
    response.set_cookie(
        OWNER_COOKIE,
        token,
        _OWNER_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )
    return response


def presented_token() -> str:
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token or ""
    return request.cookies.get(OWNER_COOKIE, "")


def require_owner(job: Job) -> None:
    if not presented_token():
        abort(
            401,
            tr("Only a deck's owner may do that. Send its token as Authorization: Bearer TOKEN."),
        )
    if not job.is_owner(presented_token()):
        abort(403, tr("Only a deck's owner may do that, and this is not the owner's token."))
