"""Lays what people have typed over a draft, and shows them what is wrong with it."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from voidhelm_rules.dotted import put
from voidhelm_rules.errors import Problem
from voidhelm_rules.form import Section
from voidhelm_rules.text import Text, as_text

from ..config.phrases import SAY

Edits = Mapping[str, str | bool]
MOST_PASSES = 10
ROW_NUMBER = re.compile(r"\.(0|[1-9][0-9]{0,3})(?=\.|$)")

Filled = TypeVar("Filled")


def rows_in(path: str) -> list[str]:
    """The rows of lists that a field is in: `officers.2`, for `officers.2.name`."""
    return [path[: number.end()] for number in ROW_NUMBER.finditer(path)]


def fill(
    base: Filled,
    edits: Edits,
    lay_out: Callable[[Filled], list[Section]],
    apply: Callable[[Filled, str, str | bool], None] = put,
) -> tuple[Filled, list[Section]]:
    """The draft with its edits, in the order that they were made, and its form.

    Only an edit to a field that the form shows counts. One edit can bring another's field into view.
    """
    counted: Edits = {}
    untried = set(edits)
    for _ in range(MOST_PASSES):
        draft = deepcopy(base)
        for path, value in counted.items():
            apply(draft, path, value.strip() if isinstance(value, str) else value)
        sections = lay_out(draft)
        shown = {field.path for section in sections for field in section.fields}
        shown |= _in_rows_to_come(untried - shown, shown)
        untried -= shown
        previous, counted = counted, {path: value for path, value in edits.items() if path in shown}
        if counted == previous:
            break
    return draft, sections


def _in_rows_to_come(paths: set[str], shown: set[str]) -> set[str]:
    """Typing in a list's last row adds another. Taking a run of them on trust saves a pass for each."""
    if not paths:
        return paths
    shapes = {ROW_NUMBER.sub(".0", path) for path in shown}
    likely = {path: rows_in(path) for path in paths if ROW_NUMBER.sub(".0", path) in shapes}
    rows = {row for path in shown for row in rows_in(path)}
    coming = set()
    for row in sorted(
        {row for each in likely.values() for row in each} - rows, key=lambda row: (len(row), row)
    ):
        above, _, number = row.rpartition(".")
        if number == "0" or f"{above}.{int(number) - 1}" in rows:
            rows.add(row)
            coming.add(row)
    return {path for path, each in likely.items() if rows.issuperset(each) and not coming.isdisjoint(each)}


def pruned(tree: Any, paths: dict[str, str] | None = None, old: str = "", new: str = "") -> Any:
    """The draft without its empty fields, or list entries whose name was cleared.

    `paths` is filled with where each list entry that remains used to be.
    """
    if isinstance(tree, dict):
        kept = {key: pruned(value, paths, f"{old}{key}.", f"{new}{key}.") for key, value in tree.items()}
        return {key: value for key, value in kept.items() if value not in ("", None)}
    if not isinstance(tree, list):
        return tree
    rows: list[Any] = []
    for index, row in enumerate(tree):
        if (isinstance(row, dict) and row.get("name") == "") or pruned(row) in ("", None, {}):
            continue
        if paths is not None:
            paths[f"{new}{len(rows)}"] = f"{old}{index}"
        rows.append(pruned(row, paths, f"{old}{index}.", f"{new}{len(rows)}."))
    return rows


def show_problems(
    sections: list[Section], problems: Iterable[Problem], paths: Mapping[str, str] | None = None
) -> list[Text]:
    """Put each problem beside its field, unfolded, and return those that have none."""
    fields = {field.path: (section, field) for section in sections for field in section.fields}
    elsewhere = []
    for problem in problems:
        key, cause = problem
        row = max((row for row in paths or () if f"{key}.".startswith(f"{row}.")), key=len, default="")
        path = (paths or {}).get(row, "") + key.removeprefix(row)
        if path in fields:
            section, field = fields[path]
            section.folded = False
            field.problem = (
                SAY("form.missing")
                if problem.is_missing
                else SAY("form.problem", label=field.label, cause=as_text(cause))
            )
        else:
            elsewhere.append(
                SAY("form.not_ready_at" if key else "form.not_ready", key=path, cause=as_text(cause))
            )
    return elsewhere
