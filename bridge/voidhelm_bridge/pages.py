"""The server's plain HTTP addresses. None of them says anything about any world."""

import json
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response


def respond(connection: ServerConnection, request: Request) -> Response:
    page = urlsplit(request.path).path.rpartition("/")[2]
    if page == "health":
        return _content(
            connection, json.dumps({"status": "ok", "server": "voidhelm"}).encode(), "application/json"
        )
    if page == "":
        return connection.respond(
            HTTPStatus.OK, "Voidhelm is running. Connect to it from its module in Foundry.\n"
        )
    return connection.respond(HTTPStatus.NOT_FOUND, "There is nothing at this address.\n")


def _content(connection: ServerConnection, body: bytes, kind: str) -> Response:
    response = connection.respond(HTTPStatus.OK, "")
    response.body = body
    for header in ("Content-Type", "Content-Length"):
        del response.headers[header]
    # Any page may ask, since the module's connection check does so from Foundry's origin.
    response.headers.update(
        {"Content-Type": kind, "Content-Length": str(len(body)), "Access-Control-Allow-Origin": "*"}
    )
    return response
