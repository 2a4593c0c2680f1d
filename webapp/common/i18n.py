"""A visitor's language and paper, and the catalogues for templates and scripts."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, abort, g, make_response, redirect, request, url_for
from flask.blueprints import BlueprintSetupState
from markupsafe import Markup, escape

from generator import i18n
from generator.i18n import ENGLISH, PLACEHOLDER, Message, language, language_codes, tr, trn

blueprint = Blueprint("i18n", __name__)

LANGUAGE_COOKIE = "onematch_language"
_A_DAY = 24 * 60 * 60
_A_YEAR = 365 * _A_DAY
_LETTER_COUNTRIES = {
    "US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "DO", "PR", "SV", "NI", "PA",
}  # fmt: skip
_PLAIN_TAGS = "b", "strong", "em", "code", "kbd"
_PART = re.compile(rf"{PLACEHOLDER.pattern}|&lt;(/?)(\w+)&gt;")


def _asked_language() -> str:
    """The switch wins over the browser's list."""
    if (chosen := request.cookies.get(LANGUAGE_COOKIE, "")) in language_codes():
        return chosen
    wanted = (i18n.closest_language(tag) for tag, quality in request.accept_languages if quality)
    return next(filter(None, wanted), ENGLISH)


@blueprint.before_app_request
def _use_language() -> None:
    g.language_context = ExitStack()
    g.language_context.enter_context(i18n.using_language(_asked_language()))
    g.language_context.enter_context(i18n.using_labels(not request.path.startswith("/api/")))


@blueprint.after_app_request
def _add_language_headers(response: Response) -> Response:
    # Only Back asks for a form's answer again, and a new cookie must not stop it.
    is_form_answer = request.method == "POST" and response.mimetype == "text/html"
    if (response.mimetype == "text/html" or response.is_json) and not is_form_answer:
        response.vary.update(("Accept-Language", "Cookie"))
    if response.mimetype in ("text/html", "application/problem+json"):
        response.headers["Content-Language"] = language()
    return response


@blueprint.teardown_app_request
def _leave_language(_: BaseException | None) -> None:
    g.pop("language_context", ExitStack()).close()


@blueprint.get("/language/<code>")
def switch(code: str) -> Response:
    if code not in language_codes():
        abort(404)
    back = request.args.get("back", "")
    is_ours = re.fullmatch(r"/(?![/\\])[!-~]*", back)
    response = make_response(redirect(request.script_root + (back if is_ours else "/"), 303))
    response.set_cookie(LANGUAGE_COOKIE, code, _A_YEAR, httponly=True, samesite="Lax")
    return response


@blueprint.get("/language/<code>.js")
def script(code: str) -> Response:
    if code == ENGLISH or code not in language_codes():
        abort(404)
    response = Response(_script(code), mimetype="text/javascript")
    response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}"
    return response


@cache
def _script(code: str) -> str:
    """For static/i18n.js. A plural rule is written the same in gettext as in JavaScript."""
    catalogue = i18n.catalogue_of(code)
    texts = {}
    for each in catalogue:
        forms = list(each.string) if isinstance(each.string, list | tuple) else [each.string]
        if all(forms) and not each.fuzzy and any(at.endswith(".js") for at, _ in each.locations):
            text = each.id if isinstance(each.id, str) else each.id[0]
            texts[f"{each.context}\x04{text}" if each.context else text] = forms
    return (
        f"globalThis.catalogue = {{formOf: (n) => Number({catalogue.plural_expr}), "
        f"texts: new Map({json.dumps(list(texts.items()), ensure_ascii=False)})}};"
    )


def _script_url() -> str | None:
    if (code := language()) == ENGLISH:
        return None
    version = hashlib.sha256(_script(code).encode()).hexdigest()[:12]
    return url_for("i18n.script", code=code, v=version)


def _switches() -> list[tuple[str, str, str]]:
    """A page that answers a form is not posted again."""
    can_get = request.url_rule is None or "GET" in (request.url_rule.methods or ())
    back = request.url[len(request.root_url) - 1 :] if can_get else "/"
    back = quote(back, safe="%/?&=:+,;@")
    return [
        (code, i18n.own_name(code), url_for("i18n.switch", code=code, back=back))
        for code in language_codes()
    ]


@dataclass(frozen=True)
class _Tag:
    start: Markup
    end: Markup


def _tag(name: str, **attributes: object) -> _Tag:
    """For a part of a sentence: tr("See <link>the rules</link>.", link=tag("a", href=url))."""
    pairs = (Markup(' {}="{}"').format(*pair) for pair in attributes.items())
    start = Markup("<{}{}>").format(name, Markup().join(pairs))
    return _Tag(start, Markup("</{}>").format(name))


def _with_markup(make: Callable[..., Message]) -> Callable[..., str]:
    """A catalogue's text is never trusted as markup, nor a value searched for placeholders."""

    def translate(*texts: Any, **values: object) -> str:
        if not any(isinstance(each, Markup | _Tag) for each in values.values()) and not any(
            isinstance(text, str) and "</" in text for text in texts
        ):
            return make(*texts, **values)
        tags = {name: _tag(name) for name in _PLAIN_TAGS} | values

        def part(found: re.Match[str]) -> str:
            if found[1] in values:
                value = values[found[1]]
                return value if isinstance(value, Markup) else escape(i18n.shown(value))
            if isinstance(tag := tags.get(found[3]), _Tag):
                return tag.end if found[2] else tag.start
            return found[0]

        return Markup(_PART.sub(part, str(escape(make(*texts)))))

    return translate


@blueprint.record_once
def _add_template_globals(state: BlueprintSetupState) -> None:
    templates = state.app.jinja_env
    templates.finalize = lambda value: (
        i18n.translated(value) if isinstance(value, Message) else value
    )
    templates.globals.update(
        tr=_with_markup(i18n.tr),
        trn=_with_markup(i18n.trn),
        trc=_with_markup(i18n.trc),
        tag=_tag,
        listed=i18n.listed,
        shown=i18n.shown,
        fixed=i18n.fixed,
        percent=i18n.percent,
        page_language=language,
        is_right_to_left=i18n.is_right_to_left,
        catalogue_url=_script_url,
        language_switches=_switches,
    )


def duration(seconds: float) -> str:
    """For sentences such as "It is deleted after {duration}"."""
    if seconds > _A_DAY and seconds % _A_DAY == 0:
        return trn("{count} day", "{count} days", round(seconds / _A_DAY))
    if seconds % 3600 == 0:
        return trn("{count} hour", "{count} hours", round(seconds / 3600))
    if seconds >= 60:
        return trn("{count} minute", "{count} minutes", round(seconds / 60))
    return tr("{seconds} seconds", seconds=float(f"{seconds:.2g}"))


def local_paper() -> str:
    """The paper that a visitor's printer probably holds."""
    _, *subtags = (request.accept_languages.best or "").replace("_", "-").upper().split("-")
    return "a4" if _LETTER_COUNTRIES.isdisjoint(subtags) else "letter"
