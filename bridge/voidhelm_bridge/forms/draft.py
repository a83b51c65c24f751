"""A ship and a voyage as they stand in a form, where anything may still be half typed."""

from dataclasses import dataclass
from typing import NamedTuple

from voidhelm_rules.dotted import put
from voidhelm_rules.inputs import Raw

from ..state.ships import Officer
from .filling import pruned


class Tidied(NamedTuple):
    """A draft without its blanks. `paths` says where in the form each remaining list entry is."""

    fields: Raw
    officers: list[Officer]
    paths: dict[str, str]


@dataclass
class Draft:
    """`fields` are all but the officers, by their keys in a voyage file."""

    fields: Raw
    officers: list[Officer]

    def whole(self) -> Raw:
        """The fields, with each officer's entry among them."""
        self.fields["officers"] = [officer.entry() for officer in self.officers]
        return self.fields

    def tidied(self) -> Tidied:
        paths: dict[str, str] = {}
        fields = pruned(self.whole(), paths)
        remaining = set(paths.values())
        aboard = [officer for row, officer in enumerate(self.officers) if f"officers.{row}" in remaining]
        return Tidied(fields, aboard, paths)

    def officer_field(self, path: str) -> tuple[int, str] | None:
        """The row and the key that a path such as `officers.2.name` is about. The row is made if need be."""
        root, _, rest = path.partition(".")
        row, _, key = rest.partition(".")
        if root != "officers" or not key:
            return None
        self.officers += (Officer() for _ in range(int(row) + 1 - len(self.officers)))
        return int(row), key

    def edit(self, path: str, value: str | bool) -> None:
        if not (field := self.officer_field(path)):
            return put(self.fields, path, value)
        row, key = field
        return self.officers[row].edit(key, value)
