"""Listening on the loopback address."""

import logging
import mimetypes
import socket

import waitress

from crosstab.web.app import UPLOAD_BYTES, create


def listen(port: int) -> socket.socket:
    """On any free port, if that one is taken."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return socket.create_server(("127.0.0.1", 0))


def run(listener: socket.socket) -> None:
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
