"""Reads the files that people write or export, and blames the file by name when one is wrong."""

import io
import json
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from voidhelm_rules.errors import BadInput, Problem, VoidhelmError
from voidhelm_rules.inputs import Raw

MIB = 1024 * 1024
LARGEST_TOML = MIB // 4
LARGEST_JSON = 32 * MIB
LARGEST_CHART = 16 * MIB
# A value can cost three bytes to write and sixty to hold.
MOST_JSON_VALUES = 2_000_000
# tomllib takes quadratic time and memory over the parts of one dotted key.
DEEPEST_KEY = 32
KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
TOO_DEEP_A_KEY = re.compile(f"(?:{KEY_PART}){{{DEEPEST_KEY}}}", re.ASCII)
# What text copied from a web page or a PDF has in place of a space.
ODD_SPACES = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
PROBLEMS_SHOWN = 20


class Upload(NamedTuple):
    """A file that came from a browser. It opens as a `Path` does."""

    name: str
    content: bytes

    def open(self, mode: str, encoding: str | None = None) -> IO[Any]:
        stream = io.BytesIO(self.content)
        return stream if "b" in mode else io.TextIOWrapper(stream, encoding)

    def __str__(self) -> str:
        return self.name


Source = Path | Upload


class BadFile(VoidhelmError):
    def __init__(self, path: Source, problems: tuple[Problem, ...]) -> None:
        lines = [f"{path}: {problem}" for problem in problems[:PROBLEMS_SHOWN]]
        if len(problems) > PROBLEMS_SHOWN:
            lines.append(f"{path}: and {len(problems) - PROBLEMS_SHOWN:,} more")
        super().__init__("\n".join(lines))


@contextmanager
def blaming(path: Source) -> Iterator[None]:
    try:
        yield
    except BadInput as bad:
        raise BadFile(path, bad.problems) from None


def read_toml(path: Source, limit: int = LARGEST_TOML) -> Raw:
    return _read(path, _parse_toml, "TOML", limit, "utf-8-sig")


def read_json(path: Source, limit: int = LARGEST_JSON) -> Raw:
    """Read as bytes, so that `json` takes the UTF-16 that Windows PowerShell's `>` writes."""
    return _read(path, _parse_json, "JSON", limit, None)


def _parse_toml(text: str) -> Raw:
    text = ODD_SPACES.sub(" ", unicodedata.normalize("NFC", text))
    if TOO_DEEP_A_KEY.search(text):
        raise RecursionError
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if not (place := re.search(r"at line (\d+),", str(error))):
            raise
        line = text.split("\n")[int(place[1]) - 1].strip()[:120]
        raise ValueError(f"{error}\n  {line}{_advice(str(error), line)}") from None


def _advice(error: str, line: str) -> str:
    if line.startswith("```"):
        return "\nThat line belongs to the page that the text was copied from. Delete it."
    if error.startswith(("Cannot", "Duplicate")):
        return "\nThat key or table has been given already."
    if re.search(r"[=\[,{]\s*[“”„‘’]|^[“”„‘’]|[“”’]\s*[,\]}]*$", line):
        return '\nPut text between straight quotes, "like this", not curly ones.'
    if error.startswith(("Invalid value", "Expected newline", "Unclosed")):
        return '\nText and dice go in quotes, as in "1d10+2". Write true and false in lower case.'
    return ""


def _parse_json(content: bytes) -> Any:
    if sum(map(content.count, b",[{")) > MOST_JSON_VALUES:
        raise OverflowError
    return json.loads(content)


def read_bytes(path: Source, limit: int) -> bytes:
    content: bytes = _content(path, limit, None)
    return content


def _content(path: Source, limit: int, encoding: str | None) -> Any:
    try:
        with path.open("r" if encoding else "rb", encoding=encoding) as file:
            content = file.read(limit + 1)
        if len(content) <= limit:
            return content
        cause = f"is larger than the limit of {limit // 1024:,} KiB"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise BadFile(path, (Problem("", cause),))


def _read(path: Source, parse: Callable[[Any], Any], language: str, limit: int, encoding: str | None) -> Raw:
    try:
        if isinstance(parsed := parse(_content(path, limit, encoding)), dict):
            return parsed
        cause = "should hold one object, with keys and values"
    except UnicodeDecodeError:
        cause = "is not UTF-8 text; save it again with UTF-8 as the encoding"
    except OverflowError:
        cause = f"holds more than the limit of {MOST_JSON_VALUES:,} values"
    except RecursionError:
        cause = "is nested too deeply"
    except ValueError as error:
        cause = f"is not valid {language}: {error}"
    raise BadFile(path, (Problem("", cause),))
