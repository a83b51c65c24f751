"""Forms described as data, so that the module can show any ruleset's dialog without knowing it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from .dotted import look_up as look_up
from .inputs import Raw
from .plan import NAVIGATOR, Plan, officer_type, roles_of
from .text import Phrasebook, Record, Text

__all__ = ["Choice", "Form", "FormField", "Kind", "Section"]

Kind = Literal["text", "number", "toggle", "choice", "prose", "picture", "sound"]


class Choice(Record):
    key: str
    label: Text


class FormField(Record):
    """`path` is a dotted key, under which the module sends back whatever is typed."""

    path: str
    label: Text
    kind: Kind
    value: str | bool
    choices: list[Choice] = Field(default_factory=list)
    suggestions: list[str] = Field(default_factory=list)
    note: Text | None = None
    problem: Text | None = None
    wide: bool = False


class Section(Record):
    key: str
    title: Text
    summary: list[Text] = Field(default_factory=list)
    folded: bool = False
    fields: list[FormField] = Field(default_factory=list)


@lru_cache(maxsize=4096)
def _default(model: Any, path: str) -> Any:
    default = None
    for step in path.split("."):
        if step.isdecimal():
            model, default = get_args(model)[0], None
        elif isinstance(model, type) and issubclass(model, BaseModel) and step in model.model_fields:
            field = model.model_fields[step]
            model, default = field.annotation, None if field.is_required() else field.default
        else:
            return None
    return default


class Form:
    """Builds a form's sections. A field shows the draft's value, or else the model's default."""

    def __init__(self, say: Phrasebook, draft: Raw, model: type[BaseModel] | None = None) -> None:
        self.say = say
        self.draft = draft
        self.model = model
        self.sections: list[Section] = []

    def value(self, path: str) -> Any:
        value = look_up(self.draft, path)
        return _default(self.model, path) if value is None else value

    def section(
        self, key: str, title: Text | None = None, summary: Iterable[Text] = (), folded: bool = False
    ) -> None:
        heading = title or self.say(f"section.{key}")
        self.sections.append(Section(key=key, title=heading, summary=list(summary), folded=folded))

    def field(self, path: str, kind: Kind, label: Text | None = None, **extras: Any) -> None:
        """Add a field, labelled `field.<path>` with any list index left out of the path."""
        value = self.value(path)
        shown = bool(value) if kind == "toggle" else "" if value is None else str(value)
        label = label or self.say("field." + ".".join(s for s in path.split(".") if not s.isdecimal()))
        self.sections[-1].fields.append(FormField(path=path, label=label, kind=kind, value=shown, **extras))

    def texts(self, *paths: str) -> None:
        for path in paths:
            self.field(path, "text")

    def numbers(self, *paths: str) -> None:
        for path in paths:
            self.field(path, "number")

    def toggles(self, *paths: str) -> None:
        for path in paths:
            self.field(path, "toggle")

    def choice(self, path: str, group: str, keys: Iterable[str], blank: str = "", **extras: Any) -> None:
        """Offer `keys`, named under `group`. `blank` is the phrase for choosing none of them."""
        choices = [Choice(key=key, label=self.say.name(group, key)) for key in keys]
        if blank:
            choices.insert(0, Choice(key="", label=self.say(blank)))
        self.field(path, "choice", choices=choices, **extras)

    def rows(self, path: str) -> Iterator[str]:
        """The path of each entry of a list, and of one more to add to it."""
        return (f"{path}.{index}" for index in range(len(look_up(self.draft, path) or ()) + 1))

    def officers(self, skills: Sequence[str], kind: Kind = "number") -> None:
        """A folded section for each officer, summed up by their role and the skills found."""
        plan = self.model if self.model and issubclass(self.model, Plan) else Plan
        roles, may_double = roles_of(plan), "other_roles" in officer_type(plan).model_fields
        for row in self.rows("officers"):
            name, role = self.value(f"{row}.name"), self.value(f"{row}.role")
            known = [(skill, self.value(f"{row}.skills.{skill}")) for skill in skills]
            held = filter(None, (role, *(self.value(f"{row}.other_roles") or ())))
            summary = [self.say.name("role", each) for each in dict.fromkeys(held)]
            has_a_post = bool(summary)
            summary += [self.say("form.skill", skill=s, value=v) for s, v in known if v not in (None, "")]
            self.section(row, Text(en=str(name)) if name else self.say("form.add_officer"), summary, True)
            self.texts(f"{row}.name")
            self.choice(f"{row}.role", "role", roles, blank="form.no_role")
            for place in self.rows(f"{row}.other_roles") if may_double and has_a_post else ():
                self.choice(
                    place, "role", (each for each in roles if each != NAVIGATOR), blank="form.no_role"
                )
            self.toggles(f"{row}.player")
            for skill in skills:
                self.field(f"{row}.skills.{skill}", kind, self.say.name("skill", skill))

    def damaged_parts(self) -> None:
        """Parts that earlier voyages damaged. Emptying a name marks it as repaired."""
        for row in list(self.rows("ship.damaged"))[:-1]:
            self.field(row, "text", note=self.say("form.clear_when_repaired"), wide=True)
