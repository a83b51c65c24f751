"""The fields of one of the GM's events: from an event to a form, and back."""

from typing import Literal

from voidhelm_rules.decks import Deck, DeckEvent, Outcome
from voidhelm_rules.dice import TypedDice
from voidhelm_rules.dotted import look_up
from voidhelm_rules.engine.deck_files import deck_problems
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Input, Name, Raw, spelt, validate
from voidhelm_rules.ruleset import Track
from voidhelm_rules.text import because

from ...config.phrases import SAY
from ..filling import pruned

SENSES = ("losses", "gains")
RESULTS = ("passed", "failed")


class Effect(Input):
    """A row of the form. A file has these as two tables, `losses` and `gains`."""

    track: Name
    sense: Literal["losses", "gains"] = "losses"
    amount: TypedDice


class EventFields:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._ruleset = rules, rules.ruleset
        self._say = rules.ruleset.speaking(rules.tables)

    def draft_of(self, event: DeckEvent) -> Raw:
        draft = event.model_dump(include={"name", "notes", "picture", "sound", "holds"}) | self._rows_of(
            event
        )
        if test := event.test:
            skill = spelt(test.skill, self._ruleset.event_skills) or test.skill
            results = {result: self._rows_of(getattr(test, result)) for result in RESULTS}
            draft["test"] = {"skill": skill, "difficulty": test.difficulty} | results
        return draft

    def _rows_of(self, outcome: Outcome) -> Raw:
        effects = [
            {"track": spelt(track, self._ruleset.tracks) or track, "sense": sense, "amount": str(dice)}
            for sense in SENSES
            for track, dice in getattr(outcome, sense).items()
        ]
        return {"text": outcome.text, "effects": effects}

    def lay_out(self, draft: Raw, decks: list[Choice]) -> list[Section]:
        form = Form(SAY, draft)
        form.section("event", SAY("event_form.event"))
        form.field("name", "text", SAY("chart_form.name"))
        form.field("deck", "choice", SAY("event_form.deck"), choices=decks)
        form.field("text", "prose", SAY("event_form.text"))
        form.field("notes", "prose", SAY("chart_form.notes"))
        form.field("holds", "toggle", SAY("event_form.holds"), wide=True)

        form.section(
            "media", SAY("event_form.media"), folded=not (draft.get("picture") or draft.get("sound"))
        )
        form.field("picture", "picture", SAY("event_form.picture"), wide=True)
        form.field("sound", "sound", SAY("event_form.sound"), wide=True)

        form.section("effects", SAY("event_form.effects"), folded=not draft.get("effects"))
        self._effects(form, "")

        skill = form.value("test.skill")
        form.section("test", SAY("event_form.test"), folded=not skill)
        self._one_of(form, "test.skill", "skill", self._ruleset.event_skills)
        if skill:
            note = SAY("event_form.difficulty_note" if self._ruleset.event_skills else "event_form.by_hand")
            form.field("test.difficulty", "text", SAY("event_form.difficulty"), note=note)
            for result in RESULTS:
                form.section(result, SAY(f"event_form.{result}"))
                form.field(f"test.{result}.text", "prose", SAY("event_form.text"))
                self._effects(form, f"test.{result}.")
        return form.sections

    def _effects(self, form: Form, under: str) -> None:
        for row in form.rows(f"{under}effects"):
            self._one_of(form, f"{row}.track", "track", tuple(self._ruleset.tracks))
            if track := form.value(f"{row}.track"):
                rising_harms = self._ruleset.tracks.get(track, Track()).rising_harms
                ways = ("rises", "falls") if rising_harms else ("falls", "rises")
                senses = [
                    Choice(key=key, label=SAY(f"event_form.{way}"))
                    for key, way in zip(SENSES, ways, strict=True)
                ]
                form.field(f"{row}.sense", "choice", SAY("event_form.sense"), choices=senses)
                form.field(f"{row}.amount", "text", SAY("event_form.amount"))

    def _one_of(self, form: Form, path: str, group: str, keys: tuple[str, ...]) -> None:
        """A plug-in that lists none of them has one typed."""
        choices = [Choice(key=key, label=self._say.name(group, key)) for key in keys]
        blank = Choice(key="", label=SAY(f"event_form.no_{group}"))
        label = SAY(f"event_form.{group}")
        form.field(path, "choice" if keys else "text", label, choices=[blank, *choices] if keys else [])

    def event_of(self, draft: Raw) -> DeckEvent:
        """Raises `BadInput`, with each problem at the path of its field."""
        problems: list[Problem] = []
        raw = {key: draft.get(key) for key in ("name", "notes", "picture", "sound", "holds")}
        raw |= _outcome(draft, "", problems)
        if look_up(draft, "test.skill"):
            raw["test"] = {key: look_up(draft, f"test.{key}") for key in ("skill", "difficulty")} | {
                result: _outcome(draft, f"test.{result}.", problems) for result in RESULTS
            }
        try:
            event = validate(DeckEvent, pruned(raw))
        except BadInput as bad:
            raise BadInput([*bad.problems, *problems]) from None
        unknown = deck_problems(Deck(name="-", events=(event,)), self._ruleset, self._rules.tables)
        if problems := [
            *problems,
            *(Problem(key.removeprefix("events.0."), cause) for key, cause in unknown),
        ]:
            raise BadInput(problems)
        return event


def _outcome(draft: Raw, under: str, problems: list[Problem]) -> Raw:
    """A row whose track has been cleared no longer counts."""
    outcome: Raw = {"text": look_up(draft, f"{under}text"), "losses": {}, "gains": {}}
    for index, row in enumerate(look_up(draft, f"{under}effects") or ()):
        if not (row and row.get("track")):
            continue
        path = f"{under}effects.{index}"
        try:
            effect = validate(Effect, pruned(row), path)
        except BadInput as bad:
            problems += bad.problems
            continue
        dice = effect.amount
        if effect.track in outcome[effect.sense]:
            problems.append(Problem(f"{path}.track", because(SAY("event_form.twice"))))
        elif dice.count * dice.faces + dice.bonus <= 0:
            problems.append(Problem(f"{path}.amount", because(SAY("event_form.nothing"))))
        outcome[effect.sense][effect.track] = dice
    return outcome
