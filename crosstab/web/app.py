"""The routes. Apart from the page and the calculators, they are the page's own business."""

import io
import json
from decimal import Decimal
from typing import IO, Any

import tomli_w
from flask import Flask, Request, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from crosstab import limits, options, settings
from crosstab.faults import guarded
from crosstab.figures.ranking import LABELS
from crosstab.loading import Source
from crosstab.model import CrosstabError
from crosstab.prizes import file
from crosstab.reading import notations
from crosstab.reports import templating, view
from crosstab.sources.grid import clean
from crosstab.web import wording
from crosstab.web.job import Job

UPLOAD_BYTES = 4 * limits.FILE_BYTES
_MOST_FILES = 2000
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-src blob:; frame-ancestors 'self'; form-action 'none'"
)


class _InMemory(Request):
    max_form_parts = _MOST_FILES + 10

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return io.BytesIO()


def _uploads(field: str) -> list[Source]:
    """A file's name is only ever its label."""
    return [
        Source(clean(view.file_name(f.filename or "")) or "file", f.read())
        for f in request.files.getlist(field)
    ]


def _choices() -> dict[str, Any]:
    try:
        chosen = json.loads(request.form.get("choices", "{}"), parse_float=Decimal)
    except (ValueError, RecursionError):
        chosen = None
    return chosen if isinstance(chosen, dict) else abort(400)


def _job() -> Job:
    return Job(_uploads("files"), next(iter(_uploads("players")), None), _choices())


def create(port: int) -> Flask:
    app = Flask(__name__)
    app.request_class = _InMemory
    app.config["MAX_CONTENT_LENGTH"] = UPLOAD_BYTES
    hosts = [name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")]

    @app.before_request
    def only_our_own_page() -> None:
        """Any site that the arbiter has open can send requests here."""
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403)

    @app.after_request
    def leave_no_trace(response: Response) -> Response:
        response.headers.update(
            {
                "Cache-Control": "no-store",
                "Content-Security-Policy": _POLICY,
                "X-Content-Type-Options": "nosniff",
            }
        )
        return response

    @app.errorhandler(CrosstabError)
    def refused(error: CrosstabError) -> tuple[dict[str, object], int]:
        return {"error": wording.for_page(str(error))}, 422

    @app.errorhandler(HTTPException)
    def not_served(error: HTTPException) -> tuple[dict[str, object], int]:
        reasons = {
            403: "This page answers only to itself, at the address that crosstab printed.",
            413: f"That is more than {UPLOAD_BYTES // limits.MB} MB or {_MOST_FILES:,} files. "
            "Bring less at a time.",
        }
        message = reasons.get(
            error.code or 0, "That request is not one that the page makes. Load the page again."
        )
        return {"error": wording.for_page(message)}, error.code or 400

    app.add_url_rule("/", view_func=_page)
    app.add_url_rule("/calculator", view_func=templating.calculator)
    app.post("/page/report")(_report)
    app.post("/page/download/<kind>")(_download)
    app.post("/page/prizes/load")(_load)
    app.post("/page/prizes/save")(_save)
    app.post("/page/prizes/draft")(_draft)
    return app


def _page() -> str:
    return render_template(
        "page.html",
        style=templating.asset("base.css"),
        labels=LABELS,
        measures=options.MEASURES,
        time_controls=options.TIME_CONTROLS,
        notations=notations.all_names(),
        controls=wording.CONTROLS,
        most_bytes=UPLOAD_BYTES,
        version=file.VERSION,
    )


def _report() -> dict[str, object]:
    job = _job()
    with guarded("The report"):
        return job.overview()


def _download(kind: str) -> Response:
    if kind not in ("html", "xlsx", "csv", "table"):
        abort(404)
    job = _job()
    with guarded("The download"):
        return Response(job.render(kind), mimetype="application/octet-stream")


def _as_form(source: Source) -> Response:
    found = settings.read(source)
    file.from_settings(found, source.label)
    return Response(json.dumps(found, default=float), mimetype="application/json")


def _load() -> Response:
    return _as_form(next(iter(_uploads("prizes")), None) or abort(400))


def _draft() -> Response:
    job = _job()
    with guarded("The draft"):
        return _as_form(Source("the draft", job.starter().encode()))


def _save() -> Response:
    job = _job()
    job.prize_file()  # what is saved must load again
    return Response(tomli_w.dumps(job.group("prizes")), mimetype="application/toml")
