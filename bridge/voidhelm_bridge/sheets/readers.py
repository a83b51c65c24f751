"""The pieces that profiles are made of. Each takes a sheet as people really fill it in."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from voidhelm_rules.dotted import has, look_up
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import Raw, spelt
from voidhelm_rules.tracks import TrackKey

from ..protocol.inbound import Actor, Item
from .cells import Cell, Count, Wounds, whole
from .fittings import ListedWeapon

Reader = Callable[[Actor], Any]
"""Gives a value for a voyage file, or `None` if the sheet has none. Raises `BadInput` if it is nonsense."""
Condition = Callable[[Item], bool]

FULL_COMPLEMENT = 100


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip(" \t\xa0-–—"))


def is_set(value: object) -> bool:
    """A checkbox, which a system with no data model may have stored as text."""
    return str(value).strip().lower() in ("true", "1", "on", "yes")


def is_a(document: Item, *types: str) -> bool:
    return spelt(document.type, types) is not None


def shown(document: Item, path: str) -> Any:
    """A value as the system has prepared it, or as it is stored if all we have is an export."""
    prepared = look_up(document.prepared, path)
    return look_up(document.source, path) if prepared is None else prepared


def total(document: Item, *paths: str) -> int:
    return sum(whole(shown(document, path)) or 0 for path in paths)


def tables_in(data: object, path: str) -> dict[str, Raw]:
    """The tables in a table or a list, by key or place."""
    found = look_up(data, path)
    entries = (
        found.items() if isinstance(found, dict) else enumerate(found) if isinstance(found, list) else ()
    )
    return {str(key): entry for key, entry in entries if isinstance(entry, dict)}


def nonsense(path: str, value: object, expected: str = "a number") -> BadInput:
    return BadInput([Problem(path, f"should be {expected}, not “{str(value)[:60]}”")])


def number(path: str, bonus: Callable[[Actor], int] = lambda actor: 0) -> Reader:
    def read(actor: Actor) -> int | None:
        value = shown(actor, path)
        if is_blank(value):
            return bonus(actor) or None
        if (found := whole(value)) is None:
            raise nonsense(path, value)
        return found + bonus(actor)

    return read


def worded(path: str, words: Mapping[str, int]) -> Reader:
    def read(actor: Actor) -> int | None:
        value = look_up(actor.source, path)
        if word := spelt(value, words):
            return words[word]
        if not is_blank(value) and whole(value) is None:
            raise nonsense(path, value, f"one of {', '.join(words)}")
        return whole(value)

    return read


def value_and_max(
    ship: Actor, track: str, path: str, bonus: int = 0, capped: bool = False
) -> dict[str, Cell]:
    """The cells of a track that is stored as `path.value` and `path.max`. `bonus` raises the maximum."""
    # A new ship's 0/0 stays 0/0, so that it is asked about.
    most = Count(path=f"{path}.max", bonus=bonus if whole(look_up(ship.source, f"{path}.max")) else 0)
    return {track: Count(path=f"{path}.value", most=most, capped=capped), TrackKey(track).maximum: most}


def percentage(path: str) -> Cell:
    """A track that is stored with no maximum."""
    return Count(path=path, most=FULL_COMPLEMENT)


def wounds(character: Actor, path: str, most: str, critical: str, counts_up: bool) -> Cell:
    """Some systems work the maximum out and store none, and people type in more than they have."""
    value = 0 if counts_up else whole(look_up(character.source, path)) or 0
    return Wounds(
        path=path,
        most=most,
        critical=critical if has(character.source, critical) else None,
        counts_up=counts_up,
        bonus=max(total(character, most), value) - (whole(look_up(character.source, most)) or 0),
    )


def fitted(ship: Actor, types: Iterable[str], working: Condition = lambda item: True) -> list[Item]:
    return [item for item in ship.items if is_a(item, *types) and working(item)]


def under_each_name(items: Iterable[Item]) -> Iterator[Item]:
    """A translated item comes twice, since either of its names may be one that Voidhelm knows."""
    for item in items:
        yield item
        if item.original_name:
            yield item.model_copy(update={"name": item.original_name})


def _both_names(item: Item) -> str:
    """The table reads the translation, and the rules find the original in it."""
    is_translated = item.original_name and item.original_name not in item.name
    return f"{item.name} ({item.original_name})" if is_translated else item.name


def item_names(*types: str, working: Condition = lambda item: True) -> Reader:
    return lambda ship: [_both_names(item) for item in fitted(ship, types, working)]


def damaged_items(*types: str, sound: Condition) -> Reader:
    """The names of those that are not `sound`, unless the ship has a sound one of the same name."""

    def read(ship: Actor) -> list[str] | None:
        spare = {_both_names(item) for item in fitted(ship, types, sound)}
        return [name for name in map(_both_names, fitted(ship, types)) if name not in spare] or None

    return read


def weapons(kind: str = "shipWeapon", working: Condition = lambda item: True) -> Reader:
    return lambda ship: [
        ListedWeapon(item.name, shown(item, "strength"), shown(item, "damage"))
        for item in fitted(ship, [kind], working)
    ]


def unless(path: str, *states: str) -> Condition:
    """An item works unless it is in one of these states."""
    return lambda item: not spelt(look_up(item.source, path), states)
