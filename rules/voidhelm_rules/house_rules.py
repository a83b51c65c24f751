"""Lays a GM's house rules over a ruleset's own tables, and reads voyages under them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from .errors import BadInput, Problem
from .inputs import Fault, Input, Raw, spelt, tidy_keys, validate
from .plan import Plan, Tables
from .ruleset import AnyRuleset
from .spelling import hint, identify

DEEPEST = 6


@dataclass(frozen=True)
class Rules:
    """A ruleset with the tables and rulings in force."""

    ruleset: AnyRuleset
    tables: Tables
    rulings: Input

    @classmethod
    def of(cls, ruleset: AnyRuleset, house_rules: Raw | None = None) -> Self:
        """Apply the contents of a house rules file. Raises `BadInput`."""
        fields = ruleset.plan_type.model_fields
        tables_type: type[Tables] = fields["tables"].annotation
        changes = _tidy(house_rules or {}, ["ruleset", "rulings", *tables_type.model_fields])
        changes.pop("ruleset", None)
        rulings = validate(fields["rulings"].annotation, changes.pop("rulings", {}), "rulings")
        try:
            tables = validate(tables_type, _overlay(ruleset.tables, changes))
        except BadInput as bad:
            raise BadInput(_with_hint(problem, ruleset.tables) for problem in bad.problems) from None
        return cls(ruleset, tables, rulings)

    def switched(self, rulings: object) -> Self:
        """These rules with some rulings changed. Raises `BadInput`."""
        changes = validate(type(self.rulings), rulings, "rulings")
        update = {key: getattr(changes, key) for key in changes.model_fields_set}
        return type(self)(self.ruleset, self.tables, self.rulings.model_copy(update=update))

    def plan(self, voyage: Raw) -> Plan:
        """Read the contents of a voyage file, whose own rulings come first. Raises `BadInput`."""
        plan_type: type[Plan] = self.ruleset.plan_type
        voyage = _tidy(voyage, [key for key in plan_type.model_fields if key != "tables"])
        rulings = self.switched(voyage.get("rulings", {})).rulings
        fixed = {"ruleset": self.ruleset.key, "rulings": rulings, "tables": self.tables}
        return validate(plan_type, voyage | fixed)


def _tidy(raw: Raw, known: list[str]) -> Raw:
    try:
        tidy: Any = tidy_keys(raw, known)
    except Fault as fault:
        raise BadInput([Problem(fault.key, str(fault))]) from None
    return dict(tidy)


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], path: tuple[str, ...] = ()) -> Raw:
    """Tables merge key by key, and `row = false` takes a row out."""
    merged, seen = dict(base), set()
    for typed, value in changes.items():
        key = spelt(typed, base) or _same_row(typed, base, path) or typed.strip()
        if key in seen:
            raise BadInput([Problem(".".join((*path, key)), "is given twice")])
        seen.add(key)
        old = base.get(key)
        if value is False and len(path) == 1 and key in base and not isinstance(old, bool):
            del merged[key]
        elif isinstance(value, Mapping) and isinstance(old, Mapping) and len(path) < DEEPEST:
            merged[key] = _overlay(old, value, (*path, key))
        else:
            merged[key] = value
    return merged


def _same_row(typed: str, rows: Mapping[str, Any], path: tuple[str, ...]) -> str | None:
    """The row that `typed` names in full, as "The Cauldron" or "Warp Sextant" do."""
    if len(path) != 1:
        return None
    names = {key: [row.get("name", key)] for key, row in rows.items() if isinstance(row, Mapping)}
    return identify(typed, names, exactly=True)


def _with_hint(problem: Problem, tables: Raw) -> Problem:
    """A new row that lacks something may be an old row, misspelt."""
    table, row, *_ = (*problem.key.split("."), "")
    rows = tables.get(table)
    if problem.cause == "is missing" and isinstance(rows, Mapping) and row not in rows:
        return Problem(problem.key, f"is missing from this new row; to change an old one, {hint(row, rows)}")
    return problem
