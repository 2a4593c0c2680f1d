"""The Flask application."""

from typing import cast

from flask import Flask, request

from webapp import api, assets, errors, health, pages, studio
from webapp.explorer import routes as explorer
from webapp.guards import guard
from webapp.incoming import UploadRequest
from webapp.play import api as rooms
from webapp.play import pages as play
from webapp.play.access import Play
from webapp.service import Service
from worker.settings import Settings, load_settings

_MOST_OPTION_FIELDS = 200
_LARGEST_FIELD_BYTES = 1_000_000


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    app = Flask(__name__)
    app.request_class = UploadRequest
    app.before_request(lambda: cast(UploadRequest, request).limit_size())
    app.teardown_request(lambda _: cast(UploadRequest, request).discard_unkept())
    app.config["MAX_FORM_PARTS"] = settings.max_files + _MOST_OPTION_FIELDS
    app.config["MAX_FORM_MEMORY_SIZE"] = _LARGEST_FIELD_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    service = app.extensions["onematch"] = Service(settings)
    service.janitor.start()
    app.extensions["onematch-play"] = Play(service)
    hours = settings.keep_hours
    keep_for = f"{hours:g} hour{'s' * (hours != 1)}" if hours >= 1 else f"{hours * 60:.2g} minutes"
    app.jinja_env.globals.update(keep_hours=hours, keep_for=keep_for, no_worker=service.no_worker)
    for module in (pages, studio, assets, explorer, play, api, rooms, health, errors):
        app.register_blueprint(module.blueprint)
    guard(app, settings)
    return app
