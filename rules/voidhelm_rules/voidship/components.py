"""Components that the rules know by name, however a sheet spells them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field

from ..form import Form
from ..inputs import Input, Name, Raw, one_of
from ..ruleset import Precaution
from ..spelling import fold, identify, mentions
from ..text import Phrasebook, Text, packaged
from .port.tables import PortTables

__all__ = ["COMPONENT_PHRASES", "Component", "ComponentTables", "Names", "add_components"]

COMPONENT_PHRASES = packaged(__package__, "components.toml")
MOST_ALIASES = 1000
SLOTS = ("field", "engine")

Names = Annotated[tuple[Name, ...], Field(max_length=20)]


@lru_cache(maxsize=256)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(filter(None, map(fold, names)))


class Component(Input):
    """Its `spellings` count anywhere in a name, and its `aliases` only as all of it, or all before a bracket.

    A ship has room for one component in each `slot`.
    """

    name: Name
    spellings: Names = ()
    aliases: Annotated[tuple[Name, ...], Field(max_length=MOST_ALIASES)] = ()
    slot: Annotated[str, one_of(*SLOTS)] | None = None

    @property
    def folded_aliases(self) -> frozenset[str]:
        return _folded(self.aliases)

    @property
    def has_effect(self) -> bool:
        raise NotImplementedError


class ComponentTables(PortTables):
    components: Mapping[str, Component]

    def written(self) -> dict[str, str]:
        return super().written() | {f"name.{row.name}": row.name for row in self.components.values()}

    def known_components(self) -> dict[str, str]:
        return {key: row.name for key, row in self.components.items()}

    def with_aliases(self, names: Mapping[str, str]) -> Self:
        rows = dict(self.components)
        for name, key in names.items():
            if key in rows:
                rows[key] = rows[key].model_copy(
                    update={"aliases": (name, *rows[key].aliases)[:MOST_ALIASES]}
                )
        return self.model_copy(update={"components": rows})

    def component_named(self, name: str) -> str | None:
        """An alias or a full name comes first, then a mention of a row with an effect, then any mention."""
        rows, folded = self.components, {fold(name), fold(name.partition("(")[0])}
        for known, row in rows.items():
            if folded & row.folded_aliases:
                return known
        if key := identify(name, {key: (row.name,) for key, row in rows.items()}, exactly=True):
            return key
        for key, row in sorted(rows.items(), key=lambda item: not item[1].has_effect):
            if any(mentions(name, phrase) for phrase in (row.name, *row.spellings)):
                return key
        return None

    def recognise(self, names: Sequence[str]) -> tuple[tuple[str, str], ...]:
        """Each of the names that these tables know, with its row's key."""
        return tuple((name, key) for name in names if (key := self.component_named(name)))

    def tidy_ship(self, ship: Raw) -> Raw:
        """For `Ruleset.tidy_ship`."""

        def tidy(name: str) -> str:
            part = self.components.get(self.component_named(name) or "")
            return part.name if part and part.has_effect else name

        return ship | {"components": [tidy(name) for name in ship.get("components", ())]}

    def doubts(self, recognised: Sequence[tuple[str, str]], say: Phrasebook) -> Iterator[Text]:
        """Warnings about a ship's components."""
        slots = [self.components[key].slot for _, key in recognised]
        yield from (say(f"warning.two.{slot}") for slot in SLOTS if slots.count(slot) > 1)
        for name, key in recognised:
            if key == "warp_engine" and mentions(name, "markov"):
                yield say("warning.which_markov", name=name)

    def fitting(
        self, part: Component, aboard: Sequence[str], recognised: Sequence[tuple[str, str]], say: Phrasebook
    ) -> Precaution:
        """Fitting `part`, in place of whatever has its slot."""
        replaced = [name for name, old in recognised if part.slot and self.components[old].slot == part.slot]
        kept = [name for name in aboard if name not in replaced]
        phrase = "precaution.swap" if replaced else "precaution.fit"
        label = say(phrase, new=part.name, old=", ".join(replaced))
        return Precaution(label, {"ship.components": [*kept, part.name]})


def add_components(form: Form, tables: ComponentTables) -> None:
    """The dialog's section for them, which says what each name is taken for."""
    rows = {row: str(form.value(row) or "") for row in form.rows("ship.components")}
    known = {row: tables.components.get(tables.component_named(name) or "") for row, name in rows.items()}
    helpful = [form.say.name("name", part.name) for part in known.values() if part and part.has_effect]
    form.section("components", summary=helpful or [form.say("form.no_components")], folded=True)
    suggestions = [part.name for part in tables.components.values() if part.has_effect]
    for row, part in known.items():
        if part:
            note = form.say("form.taken_for" if part.has_effect else "form.taken_for_plain", name=part.name)
        else:
            note = form.say("form.no_effect" if rows[row] else "form.add_component")
        form.field(row, "text", note=note, suggestions=suggestions)
