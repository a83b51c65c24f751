"""Validation for what people type: forgiving about form, strict about meaning."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from .errors import BadInput, Problem
from .spelling import fold, hint
from .text import COMMON, because

__all__ = [
    "LONGEST_NAME",
    "LONGEST_TEXT",
    "Decimal",
    "Fault",
    "Input",
    "Label",
    "Model",
    "Name",
    "Points",
    "Prose",
    "Raw",
    "Switch",
    "Whole",
    "choose_from",
    "excerpt",
    "keys_among",
    "one_of",
    "spelt",
    "tidy_keys",
    "validate",
]

Raw = dict[str, Any]
"""Content of a file, a form or a sheet that has not been validated, so any value may be missing or wrong."""


class Fault(ValueError):
    """Raised by a validator to blame a key below the model that it is checking."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


class UnknownKey(Fault):
    """A table has a key, spelt `typed`, that is not among those `known`."""

    def __init__(self, typed: object, known: Collection[str]) -> None:
        super().__init__(excerpt(typed), f"unknown key; {hint(str(typed), known)}")
        self.typed = typed


def excerpt(value: object) -> str:
    """What was typed, short enough to quote."""
    try:
        text = str(value).lower() if isinstance(value, bool) else str(value)
    except (ValueError, RecursionError):  # a number of thousands of digits, or lists as deep
        return "…"
    return text if len(text) <= 60 else f"{text[:59]}…"


def spelt(name: object, known: Collection[str]) -> str | None:
    """The member of `known` that differs from `name` only in case, spacing or punctuation."""
    if not isinstance(name, str):
        return None
    if name in known:
        return name
    folded = fold(name)
    return next((each for each in known if fold(each) == folded), None)


def tidy_keys(raw: object, known: Collection[str]) -> object:
    """Respell a table's keys as `known` has them, refusing any that is unknown or given twice."""
    if not isinstance(raw, Mapping):
        return raw
    tidy: Raw = {}
    for typed, value in raw.items():
        key = spelt(typed, known)
        if key is None:
            raise UnknownKey(typed, known)
        if key in tidy:
            raise Fault(key, "is given twice")
        tidy[key] = value
    return tidy


def keys_among(*known: str) -> BeforeValidator:
    return BeforeValidator(lambda raw: tidy_keys(raw, known))


def choose_from(value: object, known: Collection[str], key: str = "") -> str:
    choice = spelt(value, known)
    if choice is None:
        raise Fault(key, f"“{excerpt(value)}” is not known; {hint(excerpt(value), known)}")
    return choice


def one_of(*known: str) -> BeforeValidator:
    return BeforeValidator(lambda value: choose_from(value, known))


def _numeral(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    if not isinstance(value, str):
        return value
    return re.sub(r"^([+-])\s+", r"\1", value.replace("−", "-").replace("–", "-").strip())


def _whole_numeral(value: object) -> object:
    value = _numeral(value)
    # Pydantic would read 1.000 as one, and half of Europe means a thousand by it.
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2}\.000", value):
        raise ValueError(because(COMMON("problem.plain_digits", input=value)))
    return value


Whole = Annotated[int, BeforeValidator(_whole_numeral)]
Points = Annotated[Whole, Field(ge=0, le=1000)]
Decimal = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_numeral)]
Switch = Annotated[bool, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]
LONGEST_NAME, LONGEST_TEXT = 120, 2000
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Label = Annotated[str, Field(max_length=LONGEST_NAME)]
Prose = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Input(BaseModel):
    """A table of a file or a part of a form."""

    model_config = ConfigDict(
        frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, raw: object) -> object:
        return tidy_keys(raw, cls.model_fields)


def _cause(raised: ValueError) -> str:
    return raised.args[0] if raised.args and isinstance(raised.args[0], str) else str(raised)


def _problem(error: ErrorDetails) -> Problem:
    path, context = [str(step) for step in error["loc"]], error.get("ctx", {})
    if isinstance(raised := context.get("error"), ValueError):
        below = [raised.key] if isinstance(raised, Fault) and raised.key else []
        return Problem(".".join(path + below), _cause(raised))
    phrase, limits = f"invalid.{error['type']}", {name: str(limit) for name, limit in context.items()}
    cause = (
        because(COMMON(phrase, input=excerpt(error["input"]), **limits)) if phrase in COMMON else error["msg"]
    )
    if error["type"] == "tuple_type" and isinstance(error["input"], Mapping):
        cause += f"; head each entry with [[{'.'.join(path)}]], in double brackets"
    return Problem(".".join(path), cause)


Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], raw: object, under: str = "") -> Model:
    """Build `model`, or raise `BadInput` naming each key at fault, prefixed by `under`."""
    try:
        return model.model_validate(raw)
    except ValidationError as failure:
        problems = map(_problem, failure.errors())
        raise BadInput(
            Problem(".".join(filter(None, (under, key))), cause) for key, cause in problems
        ) from None
    except ValueError:  # Python will not turn a huge number into text, and pydantic lets that escape.
        raise BadInput([Problem(under, "holds a number of thousands of digits")]) from None
