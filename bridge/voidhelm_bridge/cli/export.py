"""A voyage's log as a file: JSON that `voidhelm verify` can check, or Markdown to read."""

import re
from collections.abc import Iterator, Sequence

from voidhelm_rules.events import Chapter, Ended, Event
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import Plan
from voidhelm_rules.ports.plan import PortPlan

from ..config.rulesets import rulesets
from ..play.public import public_lines
from ..protocol.shown import Line
from .terminal import sentences, tame

LOG_FORMAT = 1
# Inline marks, then what would start a list, then what would make a bare address a link.
MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&!@$]|^[-+]|:(?=//)|(?<=www)\.", re.IGNORECASE)
NUMBERED = re.compile(r"^(\d+)(?=[.)])")


def as_json(plan: Plan, events: Sequence[Event]) -> Raw:
    last = next((event for event in reversed(events) if event.kind in ("ending", "seal")), None)
    ending = last if isinstance(last, Ended) else None
    is_call = isinstance(plan, PortPlan)
    unmet = {} if is_call else dict.fromkeys(rulesets()[plan.ruleset].encounters(plan.tables), 0)
    return {
        "format": LOG_FORMAT,
        "ruleset": plan.ruleset,
        "ship": plan.ship.name,
        **({"port_call": True} if is_call else {}),
        "ending": ending.ending if ending else None,
        "figures": unmet | ending.figures if ending else {},
        "log": [event.model_dump(mode="json") for event in events],
    }


def lines_as_json(plan: Plan, lines: Sequence[Line]) -> Raw:
    exported = as_json(plan, [line.event for line in lines])
    for entry, line in zip(exported["log"], lines, strict=True):
        entry |= line.model_dump(mode="json", exclude={"event", "number", "card"}, exclude_defaults=True)
    return exported


def _escaped(words: str) -> str:
    text = MARKDOWN.sub(r"\\\g<0>", " ".join(tame(words).split()))
    return NUMBERED.sub(r"\1\\", text)


def as_markdown(plan: Plan, lines: Sequence[Line]) -> Iterator[str]:
    """It is meant for sharing with the table, so it leaves out what only the GM saw."""
    yield f"# Log of the {_escaped(plan.ship.name)}"
    for line in public_lines(lines):
        first, *details = map(_escaped, sentences(line.event))
        if line.landed:
            first += f" (on the sheet: {line.landed.before} → {line.landed.after})"
        if line.struck or line.undone or line.unwritten:
            first = (
                f"~~{first}~~ ({'rewound' if line.struck else 'undone' if line.undone else 'not written'})"
            )
        if isinstance(line.event, Chapter | Ended):
            yield from ("", f"## {first}", "", *(f"- *{detail}*" for detail in details))
        else:
            yield from (f"- {first}", *(f"  - {detail}" for detail in details))
