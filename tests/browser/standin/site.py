"""What the stand-in serves over HTTP: its pages, its client, two npm packages and the module."""

import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from html import escape
from http import HTTPStatus
from pathlib import Path
from string import Template

from .worlds import Source, World

CLIENT = Path(__file__).parent / "client"
NODE_MODULES = Path(__file__).resolve().parents[3] / "node_modules"

# Spelt out because `mimetypes` consults the Windows registry, which may call JavaScript plain text.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
PLAIN_TEXT = "text/plain; charset=utf-8"  # also for a module's HTML files, as in Foundry since 14.361


@dataclass(frozen=True)
class Page:
    body: bytes
    content_type: str = "text/html; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    is_file: bool = False  # as opposed to a page that depends on the world


NOT_FOUND = Page(b"Not found", PLAIN_TEXT, HTTPStatus.NOT_FOUND)


class Site:
    def __init__(self, world: World, module_dir: Path, manifest: Source, prefix: str) -> None:
        self._world = world
        self._manifest = manifest
        self._prefix = prefix
        self._folders = {
            "/standin/": CLIENT,
            "/vendor/handlebars/": NODE_MODULES / "handlebars" / "dist",
            "/vendor/fontawesome/": NODE_MODULES / "@fortawesome" / "fontawesome-free",
            f"/modules/{manifest['id']}/": module_dir,
        }
        for folder in self._folders.values():
            if not folder.is_dir():
                raise FileNotFoundError(f"{folder} is missing. Run `npm install`.")
        if not (CLIENT / "systems" / f"{world.system}.js").is_file():
            raise ValueError(f"The stand-in has no game system {world.system!r}")

    def get(self, path: str) -> Page:
        if path in ("/", self._prefix, f"{self._prefix}/"):
            return self._join_page()
        if path == f"{self._prefix}/game":
            return self._fill(
                "game.html", styles="\n".join(map(self._import, self._manifest.get("styles", [])))
            )
        if path == f"{self._prefix}/standin/main.js":
            return Page(_bundled_client(), CONTENT_TYPES[".js"], is_file=True)
        for route, folder in self._folders.items():
            if path.startswith(self._prefix + route):
                return _file(folder, path.removeprefix(self._prefix + route))
        return NOT_FOUND

    def _join_page(self) -> Page:
        links = (
            f'<a class="button" href="{self._prefix}/game?user={user.id}">{escape(user.name)}</a>'
            for user in self._world.users
        )
        return self._fill("join.html", users="\n".join(links))

    def _import(self, style: str | Source) -> str:
        entry = {"src": style} if isinstance(style, str) else style
        layer = entry.get("layer", "modules")
        return (
            f'@import "modules/{self._manifest["id"]}/{entry["src"]}"{f" layer({layer})" if layer else ""};'
        )

    def _fill(self, name: str, **values: str) -> Page:
        template = Template((CLIENT / name).read_text(encoding="utf-8"))
        return Page(
            template.substitute(values, prefix=self._prefix, title=escape(self._world.title)).encode()
        )


@cache
def _bundled_client() -> bytes:
    """As one file, since a browser spends longer on fifty requests than on what is in them."""
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin") or "esbuild"
    return subprocess.check_output([esbuild, CLIENT / "main.js", "--bundle", "--format=esm", "--keep-names"])


def _file(folder: Path, relative: str) -> Page:
    file = (folder / relative).resolve()
    if not (file.is_relative_to(folder.resolve()) and file.is_file()):
        return NOT_FOUND
    return Page(file.read_bytes(), CONTENT_TYPES.get(file.suffix, PLAIN_TEXT), is_file=True)
