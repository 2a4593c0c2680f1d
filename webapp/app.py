"""The Flask application."""

from flask import Flask

from webapp import api, assets, errors, pages
from webapp.service import Service
from worker.settings import Settings, load_settings

_MOST_FORM_PARTS = 5000


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_FORM_PARTS"] = _MOST_FORM_PARTS
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["onematch"] = Service(settings or load_settings())
    for module in (pages, assets, api, errors):
        app.register_blueprint(module.blueprint)
    return app
