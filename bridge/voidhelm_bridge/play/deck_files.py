"""Brings decks into a world from a house rules file or a RollTable, and gives them back as a file."""

import tomli_w

from voidhelm_rules.decks import LONGEST_PATH, Deck, DeckEvent
from voidhelm_rules.engine.deck_files import as_house_rules, read_decks
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.inputs import LONGEST_NAME, LONGEST_TEXT
from voidhelm_rules.places import Chart
from voidhelm_rules.spelling import fold

from ..config.files import LARGEST_TOML, MIB, BadFile, Upload, blaming, read_toml
from ..config.phrases import SAY
from ..config.rulesets import ruleset_in, ruleset_named
from ..protocol.decks import AddRollTable, DeckOutcome, ImportDecks, TableResult
from ..state.deck_places import with_id, with_name
from ..state.decks import WorldDecks
from .deck_names import new_deck_at, shortened

LARGEST_IMPORT = 7 * MIB


def export_file(decks: WorldDecks, chart: Chart, rules: Rules) -> DeckOutcome:
    """Places and lanes go by name, so that the file suits another world. Raises `Refusal`."""
    if not decks.by_id:
        raise Refusal("no_decks")
    named = (with_name(chart, deck) for deck in decks.by_id.values())
    file = tomli_w.dumps(as_house_rules(rules.ruleset, named), multiline_strings=True)
    too_large = len(file.encode()) > LARGEST_TOML
    return DeckOutcome(file=file, told=[SAY("decks.large", most=LARGEST_TOML // 1024)] if too_large else [])


def import_file(decks: WorldDecks, chart: Chart, rules: Rules, order: ImportDecks) -> DeckOutcome:
    """A deck takes the place of one that has its id, or else its name. Raises `Refusal`."""
    try:
        arriving, has_more = _read(Upload(order.file.name, order.file.content), rules)
    except BadFile as bad:
        return DeckOutcome(problem=str(bad))
    keys = {deck.key for deck in arriving}
    by_name = {deck.name.casefold(): deck for deck in decks.by_id.values() if deck.id not in keys}
    pairs = [(new, decks.by_id.get(new.key) or by_name.pop(new.name.casefold(), None)) for new in arriving]
    if (replaced := [old.name for _, old in pairs if old]) and not order.confirm:
        return DeckOutcome(question=SAY("decks.replace", names=shortened(", ".join(replaced), 400)))
    for new, old in pairs:
        decks.put(_succeeding(with_id(chart, new), old))
    events = sum(len(deck.events) for deck in arriving)
    told = [SAY("decks.imported", decks=len(arriving), events=events)]
    return DeckOutcome(told=[*told, SAY("decks.only_decks")] if has_more else told)


def _read(file: Upload, rules: Rules) -> tuple[tuple[Deck, ...], bool]:
    """Its decks, and whether it has other house rules too."""
    raw = read_toml(file, LARGEST_IMPORT)
    with blaming(file):
        written_for = ruleset_named(ruleset_in(raw) or rules.ruleset.key).key
        if written_for != rules.ruleset.key:
            raise BadInput(
                [Problem("ruleset", f"is {written_for}, and this world plays {rules.ruleset.key}")]
            )
        parts = {fold(key): value for key, value in raw.items()}
        if not parts.get("decks"):
            raise BadInput([Problem("", "has no [[decks]] in it")])
        return read_decks(parts["decks"], rules.ruleset, rules.tables), bool(
            parts.keys() - {"ruleset", "decks"}
        )


def _succeeding(new: Deck, old: Deck | None) -> Deck:
    """An event that the old deck had keeps its id, so it stays queued, and is not heard again early."""
    unclaimed, events = list(old.events if old else ()), []
    for event in new.events:
        same = next((each for each in unclaimed if each.id == event.id or _is_alike(each, event)), None)
        if same:
            unclaimed.remove(same)
        events.append(event.model_copy(update={"id": same.id if same else ""}))
    return new.model_copy(update={"id": old.id if old else new.key, "events": tuple(events)})


def _is_alike(one: DeckEvent, other: DeckEvent) -> bool:
    return (one.name or one.text) == (other.name or other.text)


def add_roll_table(decks: WorldDecks, chart: Chart, order: AddRollTable) -> DeckOutcome:
    """`order.deck` may also be the id of a place or a lane, to make a deck for. Raises `Refusal`."""
    name = shortened(order.name, LONGEST_NAME) or SAY("decks.loose_name").en
    results = [result for result in order.results if result.name.strip() or result.text.strip()]
    if not results:
        raise Refusal("empty_table", name=name)
    deck = decks.by_id.get(order.deck)
    deck = deck or (new_deck_at(chart, order.deck) or Deck(name=name)).model_copy(update={"name": name})
    had = {(event.name, event.text) for event in deck.events}
    added = [event for event in map(_from_result, results) if (event.name, event.text) not in had]
    stored = decks.put(deck.model_copy(update={"events": (*deck.events, *added)}))
    told = [SAY("decks.from_table", name=deck.name, events=len(added))]
    if cut := sum(max(len(result.text), len(result.notes)) > LONGEST_TEXT for result in results):
        told.append(SAY("decks.cut", events=cut, most=f"{LONGEST_TEXT:,}"))
    return DeckOutcome(deck=stored.id, told=told)


def _from_result(result: TableResult) -> DeckEvent:
    """Some tables have all of a result's words in its name."""
    is_prose = len(result.name) > LONGEST_NAME and not result.text.strip()
    return DeckEvent(
        name="" if is_prose else shortened(result.name, LONGEST_NAME),
        text=(result.name if is_prose else result.text).strip()[:LONGEST_TEXT],
        notes=result.notes[:LONGEST_TEXT],
        picture=result.picture if len(result.picture) <= LONGEST_PATH else "",
    )
