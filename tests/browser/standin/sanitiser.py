"""Cleans HTML fields by the allow-list, silently, as Foundry's server does."""

import re
import tomllib
from fnmatch import fnmatchcase
from html import escape
from html.parser import HTMLParser
from pathlib import Path

ALLOWED = tomllib.loads(Path(__file__).with_name("allowed_html.toml").read_text(encoding="utf-8"))
VOID_TAGS = {"area", "br", "col", "hr", "img", "input", "source", "track"}
TAGS_WITHOUT_PROSE = {"script", "style"}


def sanitise(html: str) -> str:
    """Drop the tags and attributes that are not allowed. A dropped tag's text stays, unless it is code."""
    cleaner = _Cleaner()
    cleaner.feed(html)
    cleaner.close()
    return "".join(cleaner.kept + [f"</{tag}>" for tag in reversed(cleaner.open_tags)])


def _is_allowed(tag: str, name: str, value: str) -> bool:
    patterns = ALLOWED["attributes"]["*"] + ALLOWED["attributes"].get(tag, [])
    if not any(fnmatchcase(name, pattern) for pattern in patterns):
        return False
    scheme = re.match(r"([a-z][a-z0-9.+-]*):", re.sub(r"[\x00-\x20]", "", value).lower())
    return name not in ALLOWED["url_attributes"] or not scheme or scheme[1] in ALLOWED["schemes"]


class _Cleaner(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.kept: list[str] = []
        self.open_tags: list[str] = []
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in TAGS_WITHOUT_PROSE
        if tag not in ALLOWED["tags"]:
            return
        attributes = "".join(
            f' {name}="{_escape_attribute(value)}"' if value else f" {name}"
            for name, value in attrs
            if _is_allowed(tag, name, value or "")
        )
        self.kept.append(f"<{tag}{attributes}{' /' if tag in VOID_TAGS else ''}>")
        if tag not in VOID_TAGS:
            self.open_tags.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        while tag in self.open_tags:
            innermost = self.open_tags.pop()
            self.kept.append(f"</{innermost}>")
            if innermost == tag:
                break

    def handle_data(self, data: str) -> None:
        if not self._in_code:
            self.kept.append(escape(data, quote=False))


def _escape_attribute(value: str) -> str:
    return escape(value, quote=False).replace('"', "&quot;")
