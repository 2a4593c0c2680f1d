"""/healthz"""

from flask import Blueprint, Response, jsonify

from webapp.service import NO_QUEUE, NO_WORKER, service
from worker.janitor import workers_alive
from worker.queue import QueueUnavailable

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    """Always 200: finished decks still download, so this process should stay in service."""
    states = [state.state for _, state in service().jobs.unfinished()]
    workers = workers_alive(service().settings.data_dir)
    problems = [] if workers else [NO_WORKER]
    try:
        service().queue.length()
    except QueueUnavailable:
        problems.append(NO_QUEUE)
    response = jsonify(
        status="degraded" if problems else "ok",
        problems=problems,
        workers=workers,
        queue_depth=states.count("queued"),
        running=states.count("running"),
    )
    response.headers["Cache-Control"] = "no-store"
    return response
