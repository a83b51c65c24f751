"""Shows events and prompts in a terminal. Users' words are never read as markup or escape codes."""

import re
from collections.abc import Iterable

from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.text import Text as Styled

from voidhelm_rules.events import Changed, Chapter, Ended, Event, Note, Overruled, Rolled, Tested
from voidhelm_rules.text import signed

# Control codes, and the marks that reverse the direction of the text after them.
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
LINE_ENDS = re.compile(r"\r\n?|[\u2028\u2029]")
TONES = {"plain": "", "good": "green", "bad": "red", "gm": "magenta"}
WIDEST_CARD = 100

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def tame(words: object) -> str:
    spaced = LINE_ENDS.sub("\n", str(words)).replace("\t", " ")
    return CONTROLS.sub("\N{REPLACEMENT CHARACTER}", spaced)


def styled(words: object, style: str = "") -> Styled:
    return Styled(tame(words), style=style)


def say(words: object, style: str = "") -> None:
    """Left for the terminal to wrap, so that a path or an address can be copied whole."""
    out.print(styled(words, style), soft_wrap=True)


def working(test: Tested) -> str:
    """How the target was reached, and the dice that were thrown at it."""
    terms = [
        f"{test.base.label} {test.base.value}",
        *(f"{signed(m.value)} {m.label}" for m in test.modifiers),
    ]
    dice = f"; {test.formula}: {', '.join(str(die.value) for die in test.dice)}" if test.dice else ""
    return ", ".join(terms) + dice


def sentences(event: Event) -> list[str]:
    """An event in plain words: its own line, then any detail."""
    lead = (
        "GM only: "
        if event.secret
        else "For the GM: "
        if isinstance(event, Note) and event.tone == "gm"
        else ""
    )
    if isinstance(event, Tested):
        result = (f"{event.again}. " if event.again else "") + event.text.en
        first, *rest = (event.sentence.en, result) if event.sentence else (result,)
        return [lead + first, *rest, working(event)]
    if isinstance(event, Ended):
        return [
            event.text.en,
            *([event.flavour.en] if event.flavour else []),
            *(f"{fact.label}: {fact.value}" for fact in event.facts),
            f"Seed: {event.seed}",
            *([f"Fingerprint: {event.fingerprint}"] if event.fingerprint else []),
        ]
    if isinstance(event, Overruled):
        return [f"Override: {event.text}"]
    if isinstance(event, Chapter) and event.flavour:
        return [event.text.en, event.flavour.en]
    return [lead + event.text.en]


def _style(event: Event) -> str:
    match event:
        case Tested():
            return "bold green" if event.passed != event.hostile else "bold red"
        case Changed():
            return "bold red" if event.harm else "bold green"
        case Note():
            return TONES[event.tone]
        case Overruled():
            return "yellow"
        case Rolled():
            return "dim"
    return ""


def print_cards(console: Console, events: Iterable[Event]) -> None:
    """A panel for each chapter."""
    cards: list[tuple[str, list[RenderableType]]] = []
    for event in events:
        first, *details = sentences(event)
        if isinstance(event, Chapter | Ended):
            cards.append(
                (first, [styled(line, "italic" if isinstance(event, Chapter) else "") for line in details])
            )
            continue
        if not cards:
            cards.append(("", []))
        cards[-1][1].extend([styled(first, _style(event)), *(styled(f"  {line}", "dim") for line in details)])
    for title, lines in cards:
        heading = styled(title, "bold") if title else None
        if lines:
            console.print(
                Panel(Group(*lines), title=heading, title_align="left", width=min(console.width, WIDEST_CARD))
            )
        else:
            console.rule(heading or "", align="left")
