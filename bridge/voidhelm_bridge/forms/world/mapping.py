"""The GM's window for saying where an unknown game system keeps a ship's and a character's values."""

from typing import Literal

from voidhelm_rules.dotted import has
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import Problem
from voidhelm_rules.form import Choice, Form, FormField, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.sheet_map import is_writable, track_of
from voidhelm_rules.text import Text, as_text
from voidhelm_rules.tracks import MAXIMUM

from ...config.phrases import SAY
from ...play.attachments import attached
from ...play.rights import require_gm
from ...protocol.inbound import Actor, FillForm, Request
from ...protocol.shown import FormView
from ...sheets import mapped, paths
from ...sheets.cells import whole
from ...sheets.field_map import FieldMap
from ...sheets.readers import is_blank, shown
from ...sheets.reading import officer_model, officer_tracks, problems_with, ship_model, states_of
from ...state.transaction import WorldTransaction
from ...store.documents import Documents
from ..actor_lists import shortlist
from ..basis import Basis
from ..filling import fill
from ..outcome import Done, Outcome, Show

Subject = Literal["ship", "character"]
SUBJECTS: tuple[Subject, ...] = ("ship", "character")


def mapping_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    require_gm(request.sender)
    rules, saved = (
        world.rules.in_force(),
        world.documents.every(FieldMap),
    )
    listed = [each for each in request.surroundings.directory if each.type != "User"]
    choices, unlisted = shortlist(
        request, listed, lambda each: SAY("mapping.actor", name=each.name, type=each.type)
    )
    choices.insert(0, Choice(key="", label=SAY("form.choose")))

    by_fit = sorted(saved.values(), key=lambda each: rules.ruleset.key in each.served)
    examples = {each.subject: each.example for each in by_fit}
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
        notes=[SAY("mapping.about", ruleset=rules.ruleset.phrasebook("title")), *unlisted],
        sections=sections,
        submit=SAY("submit.save"),
    )
    basis = Basis(order)
    basis.rests_on("maps", saved, rules.ruleset.key)
    basis.stamp(view)
    if not basis.submitted or any(field.problem for section in sections for field in section.fields):
        return Show(view)
    changed = [part.save(world.documents, draft[part.subject], parts[1].actor) for part in parts]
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
        fitting = (
            key
            for key, each in saved.items()
            if actor
            and (each.subject, each.actor_type) == (subject, actor.type)
            and self.ruleset.key in each.served
        )
        self.key = next(fitting, f"{subject} {actor.type} {self.ruleset.key}" if actor else "")
        self.saved = saved.get(self.key)
        self.labels = _mappable(subject, rules)
        self.paths = paths.every(actor) if actor else []

    def start(self) -> Raw:
        if not self.actor:
            return {}
        if self.saved:
            inverted = dict.fromkeys(self.saved.inverted, True)
            return (
                self.saved.model_dump() | self.saved.paths | {"actor": self.actor.uuid, "inverted": inverted}
            )
        return {key: paths.guess(key, self.paths) for key in self.labels} | {"actor": self.actor.uuid}

    def lay_out(self, draft: Raw, actors: list[Choice]) -> Section:
        form, subject = Form(SAY, draft), self.subject
        form.section(subject, SAY(f"mapping.{subject}"))
        form.field(f"{subject}.actor", "choice", SAY("mapping.example"), choices=actors, wide=True)
        if self.actor and self.saved:
            form.field(f"{subject}.forget", "toggle", SAY("mapping.forget"), wide=True)
        if self.actor and not draft[subject].get("forget"):
            fields = self._field_map(self.actor, draft[subject])
            for key, label in self._asked(draft[subject]).items():
                suggestions = paths.likeliest(key, self.paths)
                form.field(f"{subject}.{key}", "text", label, suggestions=suggestions, wide=True)
                self._check(form.sections[0].fields[-1], key, self.actor, fields)
                if key == "wounds_critical":
                    form.field(f"{subject}.counts_down", "toggle", SAY("mapping.counts_down"), wide=True)
                elif self._may_invert(key) and key in fields.paths:
                    way = "counts_what_is_left" if self.ruleset.tracks[key].rising_harms else "counts_losses"
                    form.field(f"{subject}.inverted.{key}", "toggle", SAY(f"mapping.{way}"), wide=True)
            if subject == "ship" and "components" in ship_model(self.ruleset).model_fields:
                _add_components(form, self.actor, fields)
        return form.sections[0]

    def _may_invert(self, key: str) -> bool:
        """Wounds have a switch of their own."""
        return key in self.ruleset.tracks and key != "wounds"

    def _inverted(self, typed: Raw) -> list[str]:
        return [track for track, ticked in typed.get("inverted", {}).items() if ticked and typed.get(track)]

    def _asked(self, typed: Raw) -> dict[str, Text]:
        """A track that counts the other way needs a maximum, even if the ruleset has no use for one."""
        asked, inverted = {}, self._inverted(typed)
        for key, label in self.labels.items():
            asked[key] = label
            if key in inverted and key + MAXIMUM not in self.labels and not states_of(self.ruleset, key):
                asked[key + MAXIMUM] = SAY("mapping.maximum", track=label)
        return asked

    def _field_map(self, actor: Actor, typed: Raw) -> FieldMap:
        # A map that serves two rulesets keeps what only the other one asks for.
        saved = self.saved.paths if self.saved else {}
        unasked = {key: path for key, path in saved.items() if track_of(key) not in self.labels}
        asked = {key: paths.tidy(str(typed[key]), actor) for key in self._asked(typed) if typed.get(key)}
        return FieldMap(
            subject=self.subject,
            ruleset=self.ruleset.key,
            actor_type=actor.type,
            example=actor.uuid,
            paths=unasked | asked,
            components=str(typed.get("components") or ""),
            counts_down=bool(typed.get("counts_down")),
            inverted=self._inverted(typed),
        )

    def _check(self, field: FormField, key: str, actor: Actor, fields: FieldMap) -> None:
        """Put beside a field its live value, or why it cannot be used."""
        if key not in fields.paths:
            if key == "wounds_max" and fields.counts_down and "wounds" in fields.paths:
                field.problem = SAY("mapping.needs_maximum")
            elif key.endswith(MAXIMUM) and track_of(key) in fields.inverted:
                field.problem = SAY("mapping.no_maximum")
            return
        if key.endswith(MAXIMUM) and fields.paths[key].isdecimal() and whole(fields.paths[key]):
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

    def save(self, documents: Documents, typed: Raw, person: Actor | None) -> bool:
        """Whether there was anything to save or to forget."""
        fields = self.actor and self._field_map(self.actor, typed)
        if fields and fields.paths and not typed.get("forget"):
            fields.mark = self._mark(fields, person)
            documents.put(fields, self.key)
            return True
        if self.saved:
            documents.remove(FieldMap, self.key)
        return self.saved is not None

    def _mark(self, fields: FieldMap, person: Actor | None) -> str:
        """Hull may be mapped to a field that people have too, and then another must tell ships from them."""
        if not (self.subject == "ship" and self.actor and person and person.type == self.actor.type):
            return ""
        tracks_first = sorted(fields.paths, key=lambda key: key not in self.ruleset.tracks)
        own = (fields.paths[key] for key in tracks_first if has(self.actor.source, fields.paths[key]))
        return next((path for path in own if not has(person.source, path)), "")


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
