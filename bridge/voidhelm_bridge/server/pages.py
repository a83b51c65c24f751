"""The server's plain HTTP addresses. None of them says anything about any world."""

import json
import re
from functools import lru_cache
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from ..install.module_files import ARCHIVE, MANIFEST, NotBuilt, published_at, zipped

FOLDER_URL = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%-]+)*", re.ASCII)


def respond(connection: ServerConnection, request: Request) -> Response:
    # Only the last part counts, so a reverse proxy may put us under any path.
    folder, _, page = request.path.partition("?")[0].rpartition("/")
    if page == "health":
        return _content(
            connection, json.dumps({"status": "ok", "server": "voidhelm"}).encode(), "application/json"
        )
    if page in (MANIFEST, ARCHIVE):
        return _module(connection, _as_asked_for(connection, request, folder), page)
    if page == "":
        return connection.respond(
            HTTPStatus.OK, "Voidhelm is running. Connect to it from its module in Foundry.\n"
        )
    return connection.respond(HTTPStatus.NOT_FOUND, "There is nothing at this address.\n")


def _as_asked_for(connection: ServerConnection, request: Request, folder: str) -> str:
    """The folder's URL as the asker knows it. It goes back only to them, so they cannot mislead another."""

    def header(name: str) -> str:
        return ",".join(request.headers.get_all(name)).partition(",")[0].strip()

    own_scheme = "https" if connection.transport.get_extra_info("sslcontext") else "http"
    scheme, host = header("X-Forwarded-Proto") or own_scheme, header("X-Forwarded-Host") or header("Host")
    return f"{scheme}://{host}{header('X-Forwarded-Prefix').rstrip('/')}{folder}"


def _module(connection: ServerConnection, folder_url: str, page: str) -> Response:
    if not FOLDER_URL.fullmatch(folder_url):
        return connection.respond(HTTPStatus.BAD_REQUEST, "The request does not give a usable address.\n")
    try:
        if page == MANIFEST:
            return _content(connection, published_at(folder_url)[MANIFEST], "application/json")
        return _content(connection, _archive(folder_url), "application/zip")
    except NotBuilt as error:
        return connection.respond(HTTPStatus.NOT_FOUND, f"{error}\n")


@lru_cache(maxsize=4)
def _archive(folder_url: str) -> bytes:
    return zipped(published_at(folder_url))


def _content(connection: ServerConnection, body: bytes, kind: str) -> Response:
    response = connection.respond(HTTPStatus.OK, "")
    response.body = body
    for header in ("Content-Type", "Content-Length"):
        del response.headers[header]
    # Any page may ask, since the module's connection check does so from Foundry's origin.
    response.headers.update(
        {"Content-Type": kind, "Content-Length": str(len(body)), "Access-Control-Allow-Origin": "*"}
    )
    response.headers["Cache-Control"] = "no-store"
    return response
