"""Keeping other sites out, and saying in JSON what went wrong."""

from __future__ import annotations

import re

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from terramystica.errors import TerraMysticaError
from terramystica.web._forms import MAX_REQUEST_BYTES
from terramystica.web._table import Stale

# Any port, since a tunnel may change it. Another name could be a site that points at this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES

    @app.before_request
    def refuse_strangers() -> None:
        host = request.headers.get("Host", "")
        if not _OWN_HOST.fullmatch(host):
            abort(403, "unknown host: open the address that the command printed")
        is_own = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not is_own or request.headers.get("Sec-Fetch-Site") not in (None, "none", "same-origin"):
            abort(403, "requests from other sites are refused: enter the address yourself")
        # No form of another site can send this type, even from a browser that names no origin.
        if request.method == "POST" and not request.is_json:
            abort(415, "expected application/json")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    @app.errorhandler(TerraMysticaError)
    @app.errorhandler(TypeError)
    @app.errorhandler(RecursionError)
    def bad_input(error: Exception) -> tuple[Response, int]:
        return jsonify(error=str(error)), 409 if isinstance(error, Stale) else 400

    @app.errorhandler(OSError)
    def unsaved(error: OSError) -> tuple[Response, int]:
        return jsonify(error=f"nothing was changed: {error}"), 500
