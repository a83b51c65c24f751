"""Reads and writes nested tables and lists by a dotted key, such as `officers.0.name`."""

from typing import Any

__all__ = ["has", "look_up", "put"]


def look_up(tree: Any, path: str) -> Any:
    """The value at a dotted key, or `None`."""
    for step in path.split("."):
        if isinstance(tree, dict):
            tree = tree.get(step)
        elif isinstance(tree, list | tuple) and step.isdecimal() and int(step) < len(tree):
            tree = tree[int(step)]
        else:
            return None
    return tree


def has(tree: Any, path: str) -> bool:
    """Whether a table has the key, even if it was left empty. A place in a list is not a key."""
    parent, _, key = path.rpartition(".")
    holder = look_up(tree, parent) if parent else tree
    return isinstance(holder, dict) and key in holder


def put(tree: Any, path: str, value: object, make_lists: bool = True) -> None:
    """Set the value at a dotted key, making the tables and list entries on the way to it.

    Without `make_lists`, a number is a key like any other.
    """
    steps = path.split(".")
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        key: Any = step if isinstance(tree, dict) else int(step)
        if isinstance(tree, list):
            tree += [None] * (key + 1 - len(tree))
        if following is None:
            tree[key] = value
        elif look_up(tree, step) is None:
            tree[key] = [] if make_lists and following.isdecimal() else {}
        tree = tree[key]
