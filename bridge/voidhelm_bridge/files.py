"""Reads the files that people write or export, and blames the file by name when one is wrong."""

import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voidhelm_rules.errors import BadInput, Problem, VoidhelmError
from voidhelm_rules.inputs import Raw

MIB = 1024 * 1024
LARGEST_TOML = MIB // 4
LARGEST_JSON = 32 * MIB
# tomllib takes quadratic time and memory over the parts of one dotted key.
MOST_DOTS_IN_A_LINE = 200


class BadFile(VoidhelmError):
    def __init__(self, path: Path, problems: tuple[Problem, ...]) -> None:
        super().__init__("\n".join(f"{path}: {problem}" for problem in problems[:20]))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as bad:
        raise BadFile(path, bad.problems) from None


def read_toml(path: Path) -> Raw:
    return _read(path, _parse_toml, "TOML", LARGEST_TOML)


def read_json(path: Path) -> Raw:
    return _read(path, json.loads, "JSON", LARGEST_JSON)


def _parse_toml(text: str) -> Raw:
    if any(line.partition("=")[0].count(".") > MOST_DOTS_IN_A_LINE for line in text.splitlines()):
        raise RecursionError
    return tomllib.loads(text)


def _read(path: Path, parse: Callable[[str], Any], language: str, limit: int) -> Raw:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            cause = f"is larger than the limit of {limit // 1024:,} KiB"
        elif isinstance(parsed := parse(content.decode("utf-8-sig")), dict):
            return parsed
        else:
            cause = "should hold one object, with keys and values"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except UnicodeDecodeError:
        cause = "is not UTF-8 text; save it again with UTF-8 as the encoding"
    except RecursionError:
        cause = "is nested too deeply"
    except ValueError as error:
        cause = f"is not valid {language}: {error}"
    raise BadFile(path, (Problem("", cause),))
