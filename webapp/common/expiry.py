"""Until when a deck is kept, as pages say it."""

from datetime import UTC, datetime

from markupsafe import Markup

from generator.i18n import language, locale_of
from webapp.common.service import service
from worker.store.expiry import job_expires
from worker.store.jobs import Job

_SOON_SECONDS = 3 * 24 * 3600


def moment(seconds: float) -> Markup:
    """In UTC, until static/dates.js puts it into the reader's own time."""
    from babel.dates import format_date

    at = datetime.fromtimestamp(min(seconds, 2**37), UTC)
    day = format_date(at, "long", locale_of(language()))
    is_soon = seconds - datetime.now(UTC).timestamp() < _SOON_SECONDS
    shown = f"{day}, {at:%H:%M} UTC" if is_soon else day
    return Markup('<time datetime="{}">{}</time>').format(at.isoformat("T", "seconds"), shown)


def kept_until(job: Job) -> Markup:
    return moment(job_expires(job, service().decks, service().settings))
