"""The paths on an actor that a GM might map, and which of them look right for a value."""

from collections.abc import Iterator

from voidhelm_rules.dotted import has
from voidhelm_rules.spelling import fold

from ..protocol.inbound import Actor

MOST_PATHS = 3000
MOST_SUGGESTIONS = 60
# Captions and types, which some systems store beside each value.
CLUTTER = ("label", "short", "short_label", "dtype", "type", "group", "min", "description", "biography")
RESPELT = {"armor": "armour", "maneuverability": "manoeuvrability", "navigate": "navigation"}


def _leaves(tree: dict[str, object], above: str = "") -> Iterator[str]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{above}{key}.")
        elif not isinstance(value, list | bool) and key not in CLUTTER:
            yield above + key


def every(actor: Actor) -> list[str]:
    return list(dict.fromkeys((*_leaves(actor.source), *_leaves(actor.prepared))))[:MOST_PATHS]


def tidy(typed: str, actor: Actor) -> str:
    """People copy paths from macros and roll formulas, and stop short of the `.value` at the end."""
    path = typed.strip().removeprefix("@").removeprefix("actor.").removeprefix("system.")
    is_group = any(has(data, f"{path}.value") for data in (actor.source, actor.prepared))
    return f"{path}.value" if is_group else path


def _folded(path: str) -> str:
    folded = fold(path.removesuffix(".value"))
    for spelling, ours in RESPELT.items():
        folded = folded.replace(spelling, ours)
    return folded


def guess(key: str, paths: list[str]) -> str:
    """The one path that ends in the key's own name, if there is just one."""
    wanted = fold(key)
    found = [
        path
        for path in paths
        if any(_folded(".".join(path.removesuffix(".value").split(".")[-last:])) == wanted for last in (1, 2))
    ]
    return found[0] if len(found) == 1 else ""


def likeliest(key: str, paths: list[str]) -> list[str]:
    words = key.split("_")
    return sorted(paths, key=lambda path: -sum(word in path.lower() for word in words))[:MOST_SUGGESTIONS]
