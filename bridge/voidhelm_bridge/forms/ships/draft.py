"""A ship and a voyage as they stand in a form, where anything may still be half typed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from voidhelm_rules.dotted import put
from voidhelm_rules.inputs import Raw

from ...state.ships import Officer
from ..filling import pruned
from .officers import is_from_a_sheet


class Tidied(NamedTuple):
    """A draft without its blanks. `paths` says where in the form each remaining list entry is."""

    fields: Raw
    officers: list[Officer]
    paths: dict[str, str]


@dataclass
class Draft:
    """`fields` are all but the officers, by their keys in a voyage file. `typed` is each officer's edits."""

    fields: Raw
    officers: list[Officer]
    typed: dict[int, dict[str, str | bool]] = field(default_factory=dict)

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
        if not (found := self.officer_field(path)):
            return put(self.fields, path, value)
        row, key = found
        officer, typed = self.officers[row], self.typed.setdefault(row, {})
        if key == "name" and value not in ("", officer.name) and is_from_a_sheet(officer):
            # Another name is another person. They take over the posts, and nothing from the sheet.
            officer = Officer(role=officer.role, other_roles=officer.other_roles)
            for earlier in typed.items():
                if earlier[0] != "role":
                    officer.edit(*earlier)
            self.officers[row] = officer
        typed[key] = value
        return officer.edit(key, value)

    def seat(self, row: int, officer: Officer) -> None:
        """Put someone in a row. If they were in another, they leave it, since nobody is aboard twice."""
        for place, each in enumerate(self.officers):
            if place == row or (officer.sheet and each.sheet == officer.sheet):
                self.officers[place] = officer if place == row else Officer()
                self.typed.pop(place, None)
