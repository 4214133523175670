"""Requests to the local page's server, without a browser."""

import io
import json

from crosstab.web import app
from tests.support.four import FOUR

HERE = "http://127.0.0.1:8064"


def client():
    return app.create(8064).test_client()


def _upload(content, name):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def post(route, content=FOUR, choices=None, name="four.csv", brought=None, **more):
    data = {
        "files": _upload(content, name),
        "brought": [_upload(text, own) for own, text in (brought or {}).items()],
        "choices": json.dumps(choices or {}),
    }
    return client().post(f"/page/{route}", data=data, **{"base_url": HERE} | more)
