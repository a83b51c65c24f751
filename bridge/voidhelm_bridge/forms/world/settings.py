"""The GM's window for the world's ruleset, its rulings, and how much stops for approval."""

from voidhelm_rules.dotted import look_up, put
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.form import Choice, Form, Kind, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.prompts import PACES
from voidhelm_rules.text import as_text

from ...config.phrases import SAY
from ...config.rulesets import rulesets
from ...play.dates import follow_epoch
from ...play.rights import require_gm
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import FormView
from ...state.transaction import WorldTransaction
from ...state.voyages import WorldVoyages
from ...state.world import Settings
from ...state.world_rules import WorldRules
from ..basis import Basis
from ..filling import fill, show_problems
from ..outcome import Done, Outcome, Show
from .component_names import ComponentNames
from .imperial_date import ImperialDateField

SWITCHES = ("show_odds", "review_losses", "approve_departures")


def settings_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    """Every ruleset's page is filled in, so that edits made under one outlast a change to another."""
    require_gm(request.sender)
    settings, basis, current = Settings.of(world.documents), Basis(order), world.rules.ruleset_key()
    basis.rests_on("settings", settings, current)
    pages: dict[str, RulesPage] = {}
    date = ImperialDateField(settings.epoch, request.now, basis.edits)
    for key in dict.fromkeys((current, *rulesets())):
        pages[key] = RulesPage(world.rules, key, settings, basis, date, list(pages.values()))
    page = pages.get(str(order.edits.get("ruleset")), pages[current])
    unseen = [each for each in pages.values() if each is not page and each.is_edited]

    view = FormView(
        title=SAY("title.settings"), ruleset=page.key, sections=page.sections, submit=SAY("submit.save")
    )
    view.problems = show_problems(page.sections, page.problems)
    for other in unseen:
        title = other.rules.ruleset.phrasebook("title")
        labels = {field.path: field.label for section in other.sections for field in section.fields}
        view.problems += [
            SAY("settings.elsewhere", ruleset=title, label=labels.get(key, key), cause=as_text(cause))
            for key, cause in other.problems
        ]
    if page.problems or view.problems or not basis.submitted:
        return Show(basis.stamp(view))

    for each in (*unseen, page):
        each.save(settings)
    settings.ruleset, draft = page.key, page.draft
    settings.pace = next((pace for pace in PACES if pace == draft["pace"]), settings.pace)
    for switch in SWITCHES:
        setattr(settings, switch, bool(draft[switch]))
    is_redated = page.rules.ruleset.imperial_dates and date.epoch() != settings.epoch
    if is_redated:
        settings.epoch = date.epoch()
    world.documents.put(settings)
    _apply_to_voyages(world.voyages, settings, is_redated)
    return Done()


class RulesPage:
    """The window as it is while one ruleset is chosen, with the edits laid over it."""

    def __init__(
        self,
        world: WorldRules,
        key: str,
        settings: Settings,
        basis: Basis,
        date: ImperialDateField,
        earlier: "list[RulesPage]",
    ) -> None:
        self.key, self.rules, self._filed = key, world.in_force(key), world.defaults(key)
        self._encounters = list(self.rules.ruleset.encounters(self.rules.tables))
        self._names = ComponentNames(self.rules, settings, basis)
        self._date = date if self.rules.ruleset.imperial_dates else None
        rulings = self.rules.rulings.model_dump()
        # Two rulesets may each have a ruling of one name, and an edit is meant for only one of them.
        taken = {path for page in earlier for path in page.paths.values()}
        self.paths: dict[str, str] = {
            ruling: f"rulings_of.{key}.{ruling}" if f"rulings.{ruling}" in taken else f"rulings.{ruling}"
            for ruling in rulings
        }
        base: Raw = settings.model_dump(include={"pace", *SWITCHES}) | {
            **date.values,
            "ruleset": key,
            "approve": {key: [each not in settings.waved_through.get(key, ()) for each in self._encounters]},
            "names": {key: self._names.rows},
        }
        for ruling, value in rulings.items():
            put(base, self.paths[ruling], value)
        self.draft, self.sections = fill(base, basis.edits, self._lay_out)
        own = (field.path for section in self.sections[1:] for field in section.fields)
        self.is_edited = not basis.edits.keys().isdisjoint(own)
        self.problems = self._names.problems(self.draft) + (self._date.problems() if self._date else [])
        try:
            self._switched()
        except BadInput as bad:
            self.problems += (
                Problem(self.paths.get(at.removeprefix("rulings."), at), cause) for at, cause in bad.problems
            )

    def _switched(self) -> Raw:
        typed = {ruling: look_up(self.draft, path) for ruling, path in self.paths.items()}
        return self.rules.switched(typed).rulings.model_dump()

    def save(self, settings: Settings) -> None:
        # Only what differs is stored, so that a later change to the house rules file still shows through.
        filed, asked = self._filed.rulings.model_dump(), self.draft["approve"][self.key]
        settings.rulings[self.key] = {key: new for key, new in self._switched().items() if new != filed[key]}
        settings.waved_through[self.key] = [
            each for each, asks in zip(self._encounters, asked, strict=True) if not asks
        ]
        settings.component_names[self.key] = self._names.given(self.draft)

    def _lay_out(self, draft: Raw) -> list[Section]:
        say, form = self.rules.ruleset.speaking(self.rules.tables), Form(SAY, draft)
        form.section("world")
        titles = [Choice(key=key, label=ruleset.phrasebook("title")) for key, ruleset in rulesets().items()]
        form.field("ruleset", "choice", choices=titles)
        form.choice("pace", "paces", PACES)
        form.toggles(*SWITCHES)
        if self._date:
            self._date.lay_out(form)
        form.section("approve")
        for place, encounter in enumerate(self._encounters):
            form.field(f"approve.{self.key}.{place}", "toggle", say.name("encounter", encounter))
        self._names.lay_out(form)
        form.section("rulings", summary=[SAY("settings.next_voyage")])
        for key, field in type(self.rules.rulings).model_fields.items():
            label, reason = say(f"ruling.{key}.name"), say(f"ruling.{key}.reason")
            choices = [
                Choice(key=each, label=say.name("setting" if f"setting.{each}" in say else "skill", each))
                for each in field.examples or ()
            ]
            kind: Kind = "toggle" if field.annotation is bool else "choice" if choices else "number"
            form.field(self.paths[key], kind, label, choices=choices, note=reason, wide=True)
        return [section for section in form.sections if section.fields]


def _apply_to_voyages(voyages: WorldVoyages, settings: Settings, is_redated: bool) -> None:
    """What stops for the GM changes at once. Rulings do not, since a voyage keeps its rules."""
    for voyage in voyages.unsettled():
        voyage.save.controls.waved_through = settings.waved_through.get(voyage.ruleset.key, [])
        voyage.save.controls.review_losses = settings.review_losses
        if is_redated:
            follow_epoch(voyage, settings.epoch)
        voyages.touch(voyage)
