"""The GM's window for saying where an unknown game system keeps a ship's and a character's values."""

from typing import Literal

from voidhelm_rules.dotted import has
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import Problem
from voidhelm_rules.form import Choice, Form, FormField, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.sheet_map import is_writable, track_of
from voidhelm_rules.text import Text, as_text

from ..config.phrases import SAY
from ..play.attachments import attached
from ..play.rights import require_gm
from ..protocol.inbound import Actor, FillForm, Request
from ..protocol.shown import FormView
from ..sheets import mapped, paths
from ..sheets.cells import whole
from ..sheets.field_map import FieldMap
from ..sheets.readers import is_blank, shown
from ..sheets.reading import officer_model, officer_tracks, problems_with, ship_model, states_of
from ..state.transaction import WorldTransaction
from ..store.documents import Documents
from .basis import Basis
from .filling import fill
from .outcome import Done, Outcome, Show

Subject = Literal["ship", "character"]
SUBJECTS: tuple[Subject, ...] = ("ship", "character")
LONGEST_LIST = 1000


def mapping_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    require_gm(request.sender)
    rules, saved = (
        world.rules.in_force(),
        world.documents.every(FieldMap),
    )
    listed = [each for each in request.surroundings.directory if each.type != "User"]
    listed = sorted(listed, key=lambda each: each.name.casefold())[:LONGEST_LIST]
    choices = [Choice(key="", label=SAY("form.choose"))]
    choices += [
        Choice(key=each.uuid, label=SAY("mapping.actor", name=each.name, type=each.type)) for each in listed
    ]

    examples = {each.subject: each.example for each in saved.values()}
    uuids = {subject: str(order.edits.get(f"{subject}.actor", examples.get(subject))) for subject in SUBJECTS}
    actors = attached(request, (each.uuid for each in listed if each.uuid in uuids.values()))
    parts = [MappingSection(subject, actors.get(uuids[subject]), rules, saved) for subject in SUBJECTS]
    start: Raw = {part.subject: part.start() for part in parts}
    draft, sections = fill(
        start,
        order.edits,
        lambda draft: [part.lay_out(draft, choices) for part in parts],
    )
    view = FormView(
        title=SAY("title.mapping"),
        ruleset=rules.ruleset.key,
        notes=[SAY("mapping.about", ruleset=rules.ruleset.phrasebook("title"))],
        sections=sections,
        submit=SAY("submit.save"),
    )
    basis = Basis(order)
    basis.rests_on("maps", saved, rules.ruleset.key)
    basis.stamp(view)
    if not basis.submitted or any(field.problem for section in sections for field in section.fields):
        return Show(view)
    changed = [part.save(world.documents, draft[part.subject]) for part in parts]
    if not any(changed):
        view.problems = [SAY("mapping.nothing")]
        return Show(view)
    return Done()


class MappingSection:
    """The window's section for ships, or for characters. A map serves every actor of its example's type."""

    def __init__(
        self, subject: Subject, actor: Actor | None, rules: Rules, saved: dict[str, FieldMap]
    ) -> None:
        self.subject, self.actor, self.ruleset = subject, actor, rules.ruleset
        self.key = f"{subject} {actor.type}" if actor else ""
        self.saved = saved.get(self.key)
        self.labels = _mappable(subject, rules)
        self.paths = paths.every(actor) if actor else []

    def start(self) -> Raw:
        if not self.actor:
            return {}
        if self.saved:
            return self.saved.model_dump() | self.saved.paths | {"actor": self.actor.uuid}
        return {key: paths.guess(key, self.paths) for key in self.labels} | {"actor": self.actor.uuid}

    def lay_out(self, draft: Raw, actors: list[Choice]) -> Section:
        form, subject = Form(SAY, draft), self.subject
        form.section(subject, SAY(f"mapping.{subject}"))
        form.field(f"{subject}.actor", "choice", SAY("mapping.example"), choices=actors, wide=True)
        if self.actor and self.saved:
            form.field(f"{subject}.forget", "toggle", SAY("mapping.forget"), wide=True)
        if self.actor and not draft[subject].get("forget"):
            fields = self._field_map(self.actor, draft[subject])
            for key, label in self.labels.items():
                suggestions = paths.likeliest(key, self.paths)
                form.field(f"{subject}.{key}", "text", label, suggestions=suggestions, wide=True)
                self._check(form.sections[0].fields[-1], key, self.actor, fields)
                if key == "wounds_critical":
                    form.field(f"{subject}.counts_down", "toggle", SAY("mapping.counts_down"), wide=True)
            if subject == "ship" and "components" in ship_model(self.ruleset).model_fields:
                _add_components(form, self.actor, fields)
        return form.sections[0]

    def _field_map(self, actor: Actor, typed: Raw) -> FieldMap:
        return FieldMap(
            subject=self.subject,
            ruleset=self.ruleset.key,
            actor_type=actor.type,
            example=actor.uuid,
            paths={key: paths.tidy(str(typed[key]), actor) for key in self.labels if typed.get(key)},
            components=str(typed.get("components") or ""),
            counts_down=bool(typed.get("counts_down")),
        )

    def _check(self, field: FormField, key: str, actor: Actor, fields: FieldMap) -> None:
        """Put beside a field its live value, or why it cannot be used."""
        if key not in fields.paths:
            if key == "wounds_max" and fields.counts_down and "wounds" in fields.paths:
                field.problem = SAY("mapping.needs_maximum")
            return
        value = shown(actor, fields.paths[key])
        field.note = SAY("mapping.empty") if is_blank(value) else SAY("mapping.now", value=str(value)[:60])
        if fault := self._fault(key, actor, fields):
            field.problem = SAY(f"mapping.{fault}", name=actor.name)
        elif not is_blank(value) and (problems := self._refusals(key, actor, fields)):
            field.problem = SAY("form.problem", label=field.label, cause=as_text(problems[0].cause))

    def _is_track(self, key: str) -> bool:
        return track_of(key) in self.ruleset.tracks

    def _fault(self, key: str, actor: Actor, fields: FieldMap) -> str | None:
        path = fields.paths[key]
        if not (has(actor.source, path) or has(actor.prepared, path)):
            return "no_field"
        if isinstance(shown(actor, path), dict | list):
            return "group"
        if not self._is_track(key):
            return None
        if not (has(actor.source, path) and is_writable(path)):
            return "unwritable"
        twice = any(
            other != key and self._is_track(other) and each == path for other, each in fields.paths.items()
        )
        return "twice" if twice else None

    def _refusals(self, key: str, actor: Actor, fields: FieldMap) -> tuple[Problem, ...]:
        path = fields.paths[key]
        if not self._is_track(key):
            value = mapped.value_at(actor, path)
            if self.subject == "ship":
                return problems_with(ship_model(self.ruleset), key, value)
            return problems_with(officer_model(self.ruleset), "skills", {key: value}) if value else ()
        stored, states = look_up(actor.source, path), states_of(self.ruleset, key)
        if whole(stored) is not None or str(stored).strip().lower() in states:
            return ()
        expected = f"a number or one of {', '.join(states)}" if states else "a number"
        return (Problem(key, f"should be {expected}, not “{str(stored)[:60]}”"),)

    def save(self, documents: Documents, typed: Raw) -> bool:
        """Whether there was anything to save or to forget."""
        fields = self.actor and self._field_map(self.actor, typed)
        if fields and fields.paths and not typed.get("forget"):
            documents.put(fields, self.key)
            return True
        if self.saved:
            documents.remove(FieldMap, self.key)
        return self.saved is not None


def _mappable(subject: Subject, rules: Rules) -> dict[str, Text]:
    """The values that the ruleset's own dialog asks for, with their labels."""
    ruleset, say = rules.ruleset, rules.ruleset.speaking(rules.tables)
    form = Form(say, {})
    ruleset.form(form, rules.tables)
    under = "ship." if subject == "ship" else "officers.0.skills."
    asked = {
        field.path.removeprefix(under): field.label
        for section in form.sections
        for field in section.fields
        if field.path.startswith(under) and field.kind != "toggle"
    }
    labels = {}
    for track in officer_tracks(ruleset) if subject == "character" else ():
        labels[track] = say.name("track", track)
        if track == "wounds":
            labels |= {key: SAY(f"mapping.{key}") for key in ("wounds", "wounds_max", "wounds_critical")}
    return labels | {key: label for key, label in asked.items() if key != "name" and "." not in key}


def _add_components(form: Form, ship: Actor, fields: FieldMap) -> None:
    kinds = sorted({item.type for item in ship.items} | {fields.components} - {""})
    choices = [Choice(key="", label=SAY("mapping.no_components"))]
    choices += [Choice(key=kind, label=SAY("mapping.items", type=kind)) for kind in kinds]
    names = ", ".join(item.name for item in ship.items if item.type == fields.components)
    note = SAY("mapping.now", value=names[:300]) if names else None
    form.field("ship.components", "choice", SAY("mapping.components"), choices=choices, note=note, wide=True)
