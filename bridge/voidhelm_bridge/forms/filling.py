"""Lays what people have typed over a draft, and shows them what is wrong with it."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from voidhelm_rules.dotted import put
from voidhelm_rules.errors import Problem
from voidhelm_rules.form import Section
from voidhelm_rules.text import Text, as_text

from ..config.phrases import SAY

Edits = Mapping[str, str | bool]
MOST_PASSES = 40

Filled = TypeVar("Filled")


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
    for _ in range(MOST_PASSES):
        draft = deepcopy(base)
        for path, value in counted.items():
            apply(draft, path, value.strip() if isinstance(value, str) else value)
        sections = lay_out(draft)
        shown = {field.path for section in sections for field in section.fields}
        previous, counted = counted, {path: value for path, value in edits.items() if path in shown}
        if counted == previous:
            break
    return draft, sections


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
            elsewhere.append(SAY("form.not_ready", cause=as_text(cause)))
    return elsewhere
