"""The Flask application."""

from flask import Flask

from webapp import api, assets, errors, pages, studio
from webapp.service import Service
from worker.settings import Settings, load_settings

_MOST_FORM_PARTS = 5000


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or load_settings()
    app = Flask(__name__)
    app.config["MAX_FORM_PARTS"] = _MOST_FORM_PARTS
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["onematch"] = Service(settings)
    hours = settings.keep_hours
    keep_for = f"{hours:g} hour{'s' * (hours != 1)}" if hours >= 1 else f"{hours * 60:.0f} minutes"
    app.jinja_env.globals |= {"keep_hours": hours, "keep_for": keep_for}
    for module in (pages, studio, assets, api, errors):
        app.register_blueprint(module.blueprint)
    return app
