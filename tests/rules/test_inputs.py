from typing import Annotated

import pytest

from voidhelm_rules.errors import BadInput
from voidhelm_rules.inputs import Decimal, Input, Name, Switch, Whole, one_of, validate


class Launch(Input):
    crew_rating: Whole = 0
    speed: Decimal = 0
    armed: Switch = False
    name: Name = "Gig"
    cargo: tuple[Name, ...] = ()
    trim: Annotated[str, one_of("press-on", "wait")] = "wait"


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *(("crew_rating", typed, 20) for typed in (20, 20.0, "20", " +20 ", "+ 20", "20.0", "020")),
        *(("crew_rating", typed, -20) for typed in ("-20", "−20", "–20", "- 20")),
        ("speed", " 0.5", 0.5),
        ("armed", " Yes ", True),
        ("armed", "OFF", False),
        ("name", "  Gig ", "Gig"),
        ("name", 1701, "1701"),
        ("trim", " Press On", "press-on"),
    ],
)
def test_form_is_forgiven(key, typed, value):
    assert getattr(validate(Launch, {f" {key.replace('_', '-').upper()}": typed}), key) == value


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("crew_rating", "2 0", "should be a whole number, not “2 0”"),
        ("crew_rating", "1,000", "should be a whole number, not “1,000”"),
        ("crew_rating", "1.000", "should be a whole number in plain digits, not “1.000”"),
        ("crew_rating", "", "should be a whole number, not “”"),
        ("crew_rating", [20], "should be a whole number"),
        ("speed", "1,5", "should be a number, not “1,5”"),
        ("speed", "nan", "should be a number, not “nan”"),
        ("speed", False, "should be a number, not true or false"),
        ("armed", "maybe", "should be true or false, not “maybe”"),
        ("name", "  ", "is empty"),
        ("name", True, "should be text, in quotes"),
        ("cargo", "grain", "should be a list"),
        ("trim", True, "“true” is not known; expected one of: press-on, wait"),
        ("trim", "z" * 999, f"“{'z' * 59}…” is not known; expected one of: press-on, wait"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_meaning_is_not_guessed_at(key, typed, cause):
    with pytest.raises(BadInput) as bad:
        validate(Launch, {key: typed}, "launch")
    assert bad.value.problems == ((f"launch.{key}", cause),)


def test_every_wrong_value_is_named_at_once():
    with pytest.raises(BadInput) as bad:
        validate(Launch, {"speed": "fast", "cargo": ["grain", ""]})
    assert [problem.key for problem in bad.value.problems] == ["speed", "cargo.1"]
