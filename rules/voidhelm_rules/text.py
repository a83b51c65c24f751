"""Everything that people read is a `Text`: English, with the key and values to translate it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

__all__ = [
    "COMMON",
    "Cause",
    "Phrasebook",
    "Record",
    "Text",
    "Value",
    "as_text",
    "because",
    "packaged",
    "packaged_text",
    "signed",
]

# `{name}` is a value as it stands. `{name:group}` looks the value up among the phrases of that group.
SLOT = re.compile(r"\{(\w+)(?::([\w.]+))?\}")
REMEMBERED = 2048


class Record(BaseModel):
    """Plain data that is stored, or sent to the module, with all of its fields."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True, defer_build=True)


class Text(Record):
    """`key` is empty for words that a user wrote, which are never translated."""

    model_config = ConfigDict(frozen=True)

    en: str
    key: str = ""
    values: dict[str, "Text | str"] = Field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(self.en)

    def __str__(self) -> str:
        return self.en


Value = Text | str | int | float


def packaged_text(package: str, name: str) -> str:
    """A file that ships beside the code of `package`."""
    return files(package).joinpath(name).read_text(encoding="utf-8")


def packaged(package: str, name: str) -> dict[str, Any]:
    """A TOML file that ships beside the code of `package`."""
    return tomllib.loads(packaged_text(package, name))


def _flatten(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, branch in tree.items():
        if isinstance(branch, Mapping):
            yield from _flatten(branch, f"{prefix}{key}.")
        else:
            yield prefix + key, branch


@dataclass(frozen=True, eq=False)
class Phrasebook:
    """Phrases by key, each with the scope that translators find it under. Call it to say one."""

    phrases: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    written: Mapping[str, str] = field(default_factory=dict)

    def extended(self, scope: str, tree: Mapping[str, Any]) -> Self:
        added = {key: (f"{scope}.{key}", template) for key, template in _flatten(tree)}
        return replace(self, phrases={**self.phrases, **added})

    def with_written(self, written: Mapping[str, str]) -> Self:
        """Add users' own words, which are said as they stand, braces and all."""
        return replace(self, written={**self.written, **written})

    @cached_property
    def tellings(self) -> dict[str, list[str]]:
        """The keys of the phrases `telling.<deck>.<n>`, by deck."""
        decks: dict[str, list[str]] = {}
        for key in self.phrases:
            if key.startswith("telling."):
                decks.setdefault(key.removeprefix("telling.").rpartition(".")[0], []).append(key)
        return decks

    def __contains__(self, key: str) -> bool:
        return key in self.written or key in self.phrases

    # Most clicks repeat the same few dozen phrases. The cache keeps `self` alive, which is harmless
    # because phrasebooks are few and long-lived.
    @lru_cache(maxsize=REMEMBERED)  # noqa: B019
    def __call__(self, key: str, /, **values: Value) -> Text:
        if key in self.written:
            return Text(en=self.written[key])
        scoped, template = self.phrases[key]
        if "{" not in template:
            return Text(en=template, key=scoped)
        used: dict[str, Text | str] = {}

        def fill(slot: re.Match[str]) -> str:
            name, group = slot.groups()
            value = values[name]
            if group:
                value = self.name(group, value)
            used[name] = value if isinstance(value, Text) else _plain(value)
            return str(used[name])

        return Text(en=SLOT.sub(fill, template), key=scoped, values=used)

    @lru_cache(maxsize=REMEMBERED)  # noqa: B019
    def name(self, group: str, value: Value) -> Text:
        """The phrase `group.value`, else `group.other` (a plural), else `name.value`, else the value."""
        if isinstance(value, Text):
            return value
        for key in (f"{group}.{value}", f"{group}.other", f"name.{value}"):
            if key in self:
                return self(key, n=value)
        return Text(en=_plain(value))

    def templates(self) -> dict[str, str]:
        """Every phrase under its scoped key, in the form that a Foundry language file takes."""
        return {scoped: SLOT.sub(r"{\1}", template) for scoped, template in self.phrases.values()}


def _plain(value: str | int | float) -> str:
    if isinstance(value, str):
        return value
    return str(value if isinstance(value, int) else round(value, 2)).removesuffix(".0").replace("-", "−")


class Cause(str):
    """What is wrong with an input: English for a terminal, with its `text` for a dialog to translate."""

    text: Text


def because(text: Text) -> Cause:
    cause = Cause(text.en)
    cause.text = text
    return cause


def as_text(cause: str) -> Text:
    return cause.text if isinstance(cause, Cause) else Text(en=cause)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


COMMON = Phrasebook().extended("common", packaged(__package__, "phrases.toml"))
