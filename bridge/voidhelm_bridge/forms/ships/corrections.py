"""Tells the table how the Navigate dialog was made to differ from the sheets."""

from collections.abc import Iterator

from voidhelm_rules.dotted import look_up
from voidhelm_rules.events import Note
from voidhelm_rules.form import Form, FormField, Section
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import MAXIMUM

from ...config.phrases import SAY
from ...state.ships import Officer
from .draft import Draft
from .ship_draft import ShipDraft


def corrections(ship: ShipDraft, draft: Draft, sections: list[Section]) -> list[Note]:
    """A line for each difference, other than to tracks, which get lines of their own."""
    sender, notes = ship.request.sender, []
    for where, label, was, now in _differences(ship, draft, sections):
        phrase = "line.corrected" if sender.gm else "line.corrected_by"
        text = SAY(phrase, who=sender.name, where=where, label=label, was=was, now=now)
        notes.append(Note(text=text, tone="gm" if sender.gm else "plain"))
    for row, officer in enumerate(draft.officers):
        before = look_up(ship.start.officers, str(row)) or Officer()
        # Whoever the GM adds in an empty row is simply part of setting the ship up.
        if officer.name and not _is_the_same(before, officer) and (before.id or not sender.gm):
            phrase = "line.replaced" if before.id else "line.brought"
            text = SAY(phrase, who=sender.name, name=officer.name, was=before.name or "")
            notes.append(Note(text=text, tone="gm" if sender.gm else "plain"))
    return notes


def _is_the_same(before: Officer, after: Officer) -> bool:
    return bool(before.id) and before.id == after.id


def _differences(
    ship: ShipDraft, draft: Draft, sections: list[Section]
) -> Iterator[tuple[Text, Text, Text, Text]]:
    start, edits = Form(ship.say, ship.start.whole(), ship.ruleset.plan_type), ship.basis.edits
    for section in sections:
        for field in section.fields:
            if field.path in edits and _was_given(ship, draft, field.path):
                was, now = _in_words(field, start.value(field.path)), _in_words(field, field.value)
                if was.en != now.en:
                    yield _title(ship, section), field.label, was, now


def _was_given(ship: ShipDraft, draft: Draft, path: str) -> bool:
    """Whether a sheet or the ship's record had a say in this field, and it is not a track."""
    root, key, below = [*path.split("."), "", ""][:3]
    if root == "ship":
        given = {"name", "damaged", "conditions", *ship.sheets.ship, *ship.record.values}
        return key in given and key.removesuffix(MAXIMUM) not in ship.ruleset.tracks
    if root != "officers" or below == "sheet" or below in ship.ruleset.tracks:
        return False
    return _is_the_same(look_up(ship.start.officers, key) or Officer(), draft.officers[int(key)])


def _title(ship: ShipDraft, section: Section) -> Text:
    """An officer whose name was cleared is still called by it."""
    name = look_up(ship.start.fields, f"{section.key}.name") if section.key.startswith("officers.") else None
    return Text(en=name) if name else section.title


def _in_words(field: FormField, value: object) -> Text:
    if field.kind == "toggle":
        return SAY("line.ticked" if value else "line.unticked")
    if value in (None, ""):
        return Text(en="–")
    labels = {choice.key: choice.label for choice in field.choices}
    return labels.get(str(value)) or Text(en=str(value).removesuffix(".0"))
