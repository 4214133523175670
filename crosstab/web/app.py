"""The server on the loopback address, and its routes, which only the page itself uses."""

import io
import json
import logging
import mimetypes
import socket
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import waitress
from flask import Flask, Request, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import to_builtins
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException

from crosstab.base import language, limits
from crosstab.base.findings import Code, Refusal, guarded
from crosstab.base.roles import OF_GAMES
from crosstab.base.text import clean, file_name
from crosstab.base.words import Phrase, say
from crosstab.reports.page import templating
from crosstab.sources.files import Source
from crosstab.web import arrivals, controls, overview, saved, tables
from crosstab.web.work import READING, Work

UPLOAD_BYTES = 4 * limits.FILE_BYTES
_MOST_FILES = 2000
_DOWNLOADS = "any(html, xlsx, csv, 'table')"
_NOT_FROM_THE_PAGE = Phrase("That request is not one that the page makes. Load the page again.")
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-src blob:; frame-ancestors 'self'; form-action 'none'"
)


class _InMemory(Request):
    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return io.BytesIO()


class _InTheArbitersLanguage(Flask):
    def full_dispatch_request(self, *context: Any) -> Response:
        """Answers in the language that was chosen on the page, or else in the browser's."""
        codes, chosen = language.codes(), request.cookies.get("crosstab-language", "")
        wanted = [chosen, *(tag[:2].lower() for tag in request.accept_languages.values())]
        code = next((code for code in wanted if code in codes), language.ENGLISH.code)
        with language.speaking(language.language(code)):
            return super().full_dispatch_request(*context)


def create(port: int) -> Flask:
    """The application, which answers only to its own page on this port."""
    app = _InTheArbitersLanguage(__name__)
    app.request_class = _InMemory
    app.config.update(
        MAX_CONTENT_LENGTH=UPLOAD_BYTES,
        MAX_FORM_MEMORY_SIZE=UPLOAD_BYTES,
        MAX_FORM_PARTS=_MOST_FILES + 2,  # and the starting list, and the settings
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]  # a prize file keeps its order
    hosts = [name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")]

    @app.before_request
    def only_our_own_page() -> None:
        """Any site that the arbiter has open can send requests here."""
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403)

    app.jinja_env.globals.update(say=say, spoken=language.spoken, asset=templating.asset)
    app.after_request(_with_policies)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _not_served)
    app.add_url_rule("/", view_func=_page)
    app.add_url_rule("/calculator", view_func=templating.calculator)
    for route, answer in _ROUTES.items():
        app.add_url_rule(f"/page/{route}", route, _given_the_work(answer), methods=["POST"])
    return app


def _with_policies(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response


def _refused(refusal: Refusal) -> ResponseReturnValue:
    if "brought" in request.files:  # a file of settings is mended in its own terms, not the form's
        return {"error": {"text": str(refusal)}}, 422
    return {"error": overview.for_refusal(refusal)}, 422


def _not_served(error: HTTPException) -> ResponseReturnValue:
    by_status: dict[int | None, Phrase] = {
        403: Phrase("This page answers only to itself, at the address that crosstab printed."),
        413: Phrase(
            "That is more than {megabytes} MB or {files:whole} files. Bring less at a time.",
            megabytes=UPLOAD_BYTES // limits.MB,
            files=_MOST_FILES,
        ),
    }
    text = by_status.get(error.code, _NOT_FROM_THE_PAGE)
    return {"error": {"text": str(text)}}, error.code or 400


def _page() -> str:
    return render_template(
        "page.html",
        texts=templating.script_texts(Path(__file__).with_name("static")),
        labels=controls.LABELS,
        keys=controls.KEYS,
        rows_of_keys=controls.rows_of_keys,
        choices=controls.offered(),
        of_games=OF_GAMES,
        season=controls.USUAL_SEASON,
        most_bytes=UPLOAD_BYTES,
    )


def _uploads(field: str) -> list[Source]:
    """The files of a request's field. A file's name is only ever its label."""
    return [
        Source(clean(file_name(upload.filename or "")) or "file", upload.read())
        for upload in request.files.getlist(field)
    ]


def _work() -> Work:
    """The page's state, from the request that server.js sent."""
    try:
        choices = json.loads(request.form.get("choices", "{}"), parse_float=Decimal)
        parts = [dict(choices.get(part, {})) for part in ("options", "prizes", "matches")]
        files = _uploads("files")
        for at, own in enumerate(choices.get("reading", [])):
            files[at] = replace(files[at], reading={key: own[key] for key in READING if key in own})
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        abort(400)
    return Work(files, next(iter(_uploads("players")), None), *parts)


def _given_the_work(answer: Callable[..., Any]) -> Callable[..., Any]:
    """A route's answer as a view for Flask."""

    def view(**named: str) -> Any:
        work = _work()
        with guarded(Phrase("The page")):
            return answer(work, **named)

    return view


def _report(work: Work) -> ResponseReturnValue:
    """The overview; or else the refusal, with what the form can still offer."""
    try:
        return overview.overview(work)
    except Refusal as refusal:
        error = overview.for_refusal(refusal)
        return {"error": error, "facts": overview.despite_refusal(work)}, 422


def _first(files: list[Source]) -> Source:
    if not files:
        raise Refusal(Code.BAD_REQUEST, _NOT_FROM_THE_PAGE)
    return files[0]


def _tables(work: Work) -> Any:
    return tables.of_file(_first(work.files), work.several == "one-event")


def _download(work: Work, kind: str) -> Response:
    return Response(work.render(kind), mimetype="application/octet-stream")


_ROUTES: dict[str, Callable[..., Any]] = {
    "files": lambda work: to_builtins(arrivals.identify(_uploads("brought"), work)),
    "report": _report,
    "tables": _tables,
    f"download/<{_DOWNLOADS}:kind>": _download,
    "prizes/load": lambda work: saved.loaded_prizes(_first(_uploads("brought"))),
    "prizes/draft": saved.drafted_prizes,
    "prizes/save": lambda work: {"text": saved.prizes_text(work), "caveat": saved.not_saved(work)},
    "matches/save": lambda work: Response(saved.matches_text(work), mimetype="application/toml"),
}


def listen(port: int) -> socket.socket:
    """A socket on the loopback address: on this port, or on any free one if it is taken."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return socket.create_server(("127.0.0.1", 0))


def run(listener: socket.socket) -> None:
    """Serves the page on a socket until the process is stopped."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Windows takes these from the registry, where they may be text/plain, which browsers refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    waitress.serve(
        create(listener.getsockname()[1]),
        sockets=[listener],
        # Past these sizes, waitress would spool to disk.
        inbuf_overflow=2 * UPLOAD_BYTES,
        outbuf_overflow=8 * UPLOAD_BYTES,
        max_request_body_size=UPLOAD_BYTES + 1,
        _quiet=True,
    )
