"""Every error as a problem document under /api, and as a page elsewhere."""

from typing import Any

from flask import Blueprint, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from generator.errors import InputError
from webapp.service import NO_SUCH_DECK, service
from worker.problems import input_problem, problem
from worker.sandbox import Busy

blueprint = Blueprint("errors", __name__)


def problem_response(document: dict[str, Any]) -> Response:
    if request.path.startswith(("/api/", "/studio/")):
        response = jsonify(document)
        response.content_type = "application/problem+json"
    else:
        response = make_response(render_template("error.html", problem=document))
    response.status_code = document["status"]
    return response


@blueprint.app_errorhandler(InputError)
def bad_input(error: InputError) -> Response:
    return problem_response(input_problem(error))


@blueprint.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Response:
    response = problem_response(problem(error.code or 500, error.description or ""))
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    if error.code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.code == 503:
        response.headers["Retry-After"] = "10"
    return response


@blueprint.app_errorhandler(Busy)
def busy(_: Busy) -> Response:
    response = problem_response(problem(429, "The service is busy. Try again in a moment."))
    response.headers["Retry-After"] = "1"
    return response


@blueprint.app_errorhandler(FileNotFoundError)
def deleted_meanwhile(error: FileNotFoundError) -> Response:
    if not str(error.filename).startswith(str(service().settings.data_dir)):
        raise error
    return problem_response(problem(404, NO_SUCH_DECK))
