"""The Flask application."""

from typing import cast

from flask import Flask, request

from webapp.api_docs import pages as api_docs_pages
from webapp.common import assets, error_responses, i18n
from webapp.common.expiry import kept_until, moment
from webapp.common.i18n import duration
from webapp.common.rest import LARGEST_TEXT_BYTES
from webapp.common.service import Service
from webapp.common.uploads import UploadRequest
from webapp.decks import api as decks_api
from webapp.decks import deleting, editing, pictures
from webapp.decks import pages as decks_pages
from webapp.explorer import api as explorer_api
from webapp.explorer import pages as explorer_pages
from webapp.play import api as play_api
from webapp.play import pages as play_pages
from webapp.play.access import Play
from webapp.server import health
from webapp.server.guards import guard
from webapp.studio import api as studio_api
from webapp.studio import calls, drafts, my_decks
from webapp.studio import pages as studio_pages
from worker.logs import hide_ids_in_logs
from worker.settings import Settings, load_settings

_WITH_ROUTES = (
    i18n,  # first, so that every refusal is in the language asked for
    *(studio_pages, calls, drafts, my_decks, decks_pages, editing, deleting, pictures),
    *(explorer_pages, play_pages),
    *(decks_api, studio_api, explorer_api, play_api, api_docs_pages),
    *(assets, health, error_responses),
)
_MOST_OPTION_FIELDS = 200


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    hide_ids_in_logs()
    app = Flask(__name__, static_folder="common/static", template_folder="common/templates")
    app.request_class = UploadRequest
    app.teardown_request(lambda _: cast(UploadRequest, request).discard_unkept())
    app.config["MAX_FORM_PARTS"] = settings.max_files + _MOST_OPTION_FIELDS
    app.config["MAX_FORM_MEMORY_SIZE"] = LARGEST_TEXT_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    service = app.extensions["onematch"] = Service(settings)
    service.janitor.start()
    app.extensions["onematch-play"] = Play(service)
    app.jinja_env.globals.update(
        keep_for=duration(settings.studio_hours * 3600),
        kept_until=kept_until,
        moment=moment,
        no_worker=service.no_worker,
    )
    for module in _WITH_ROUTES:
        app.register_blueprint(module.blueprint)
    guard(app, settings)
    app.before_request(lambda: cast(UploadRequest, request).limit_size())
    return app
