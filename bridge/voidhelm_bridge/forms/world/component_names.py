"""The part of the Rules window where a GM says which component an unknown name stands for."""

from voidhelm_rules.dotted import look_up
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.form import Choice, Form
from voidhelm_rules.inputs import Input, Name, Raw, validate
from voidhelm_rules.spelling import fold
from voidhelm_rules.text import because

from ...config.phrases import SAY
from ...state.world import Settings
from ..basis import Basis
from ..filling import pruned

MOST_NAMES = 200


class Alias(Input):
    name: Name
    means: Name


class ComponentNames:
    def __init__(self, rules: Rules, settings: Settings, basis: Basis) -> None:
        key, say = rules.ruleset.key, rules.ruleset.speaking(rules.tables)
        known = rules.tables.known_components()
        self._path = f"names.{key}"
        self._choices = [Choice(key=each, label=say.name("name", name)) for each, name in known.items()]
        saved = [
            {"name": name, "means": means} for name, means in settings.component_names.get(key, {}).items()
        ]
        self.rows = basis.steady(self._path, saved, lambda row: row["name"])

    def lay_out(self, form: Form) -> None:
        if not self._choices:
            return
        form.section("names", summary=[SAY("settings.names")], folded=True)
        choices = [Choice(key="", label=SAY("form.choose")), *self._choices]
        for row in form.rows(self._path):
            form.field(f"{row}.name", "text", SAY("settings.name"))
            form.field(f"{row}.means", "choice", SAY("settings.means"), choices=choices)

    def _typed(self, draft: Raw) -> dict[str, Raw]:
        """Each row by its path, but for those whose name has been cleared."""
        rows = {
            f"{self._path}.{place}": pruned([row]) for place, row in enumerate(look_up(draft, self._path))
        }
        return {path: kept[0] for path, kept in rows.items() if kept}

    def problems(self, draft: Raw) -> list[Problem]:
        problems, seen = list[Problem](), set[str]()
        for path, row in self._typed(draft).items():
            try:
                name = fold(validate(Alias, row, path).name)
            except BadInput as bad:
                problems += bad.problems
                continue
            fault = "no_letters" if not name else "twice" if name in seen else ""
            if fault or len(seen) == MOST_NAMES:
                cause = SAY(f"settings.{fault or 'too_many'}", most=MOST_NAMES)
                problems.append(Problem(f"{path}.name", because(cause)))
            seen.add(name)
        return problems

    def given(self, draft: Raw) -> dict[str, str]:
        return {row["name"]: row["means"] for row in self._typed(draft).values()}
