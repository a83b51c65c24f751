"""Checks decks against the rules that they are for, and reads and writes them as house rules have them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field

from ..decks import MOST_DECKS, Deck, Outcome
from ..errors import BadInput, Problem
from ..inputs import Fault, Input, Raw, choose_from, spelt, validate
from ..plan import Tables
from ..ruleset import AnyRuleset


class _File(Input):
    decks: Annotated[tuple[Deck, ...], Field(max_length=MOST_DECKS)]


def read_decks(entries: object, ruleset: AnyRuleset, tables: Tables) -> tuple[Deck, ...]:
    """The `[[decks]]` of a house rules file. Raises `BadInput`."""
    decks = validate(_File, {"decks": entries}).decks
    problems = [
        Problem(f"decks.{place}.{key}", cause)
        for place, deck in enumerate(decks)
        for key, cause in deck_problems(deck, ruleset, tables)
    ]
    keys = [deck.key for deck in decks]
    problems += (
        Problem(f"decks.{place}.{'id' if decks[place].id else 'name'}", "is the same as an earlier deck’s")
        for place, key in enumerate(keys)
        if key in keys[:place]
    )
    if problems:
        raise BadInput(problems)
    return decks


def as_house_rules(ruleset: AnyRuleset, decks: Iterable[Deck]) -> Raw:
    """The contents of a house rules file that has only these decks."""
    entries = [
        {"name": deck.name, "kind": deck.kind} | deck.model_dump(mode="json", exclude_defaults=True)
        for deck in decks
    ]
    return {"ruleset": ruleset.key, "decks": entries}


def deck_problems(deck: Deck, ruleset: AnyRuleset, tables: Tables) -> Iterator[Problem]:
    """Rows, skills and tracks that the rules do not know. If they list none of a kind, any will do."""
    if deck.kind == "row":
        yield from _unknown("where", deck.where, list(ruleset.encounters(tables)))
    for place, event in enumerate(deck.events):
        parts: dict[str, Outcome] = {f"events.{place}": event}
        if test := event.test:
            yield from _unknown(f"events.{place}.test.skill", test.skill, ruleset.event_skills)
            parts |= {f"events.{place}.test.passed": test.passed, f"events.{place}.test.failed": test.failed}
        for path, part in parts.items():
            yield from _wrong_tracks(f"{path}.losses", part.losses, ruleset.tracks)
            yield from _wrong_tracks(f"{path}.gains", part.gains, ruleset.tracks)


def _wrong_tracks(path: str, amounts: Mapping[str, object], tracks: Collection[str]) -> Iterator[Problem]:
    meant = [spelt(typed, tracks) or typed for typed in amounts]
    for place, typed in enumerate(amounts):
        yield from _unknown(f"{path}.{typed}", typed, tracks)
        if meant[place] in meant[:place]:
            yield Problem(f"{path}.{typed}", "is given twice")


def _unknown(key: str, typed: str, known: Collection[str]) -> Iterator[Problem]:
    try:
        if known:
            choose_from(typed, known)
    except Fault as fault:
        yield Problem(key, str(fault))
