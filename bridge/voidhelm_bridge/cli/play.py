"""`voidhelm play`."""

import json
import secrets
from itertools import cycle
from typing import Annotated

import typer
from rich.console import Console

from voidhelm_rules.engine.fingerprint import digested, fingerprint
from voidhelm_rules.engine.game import ABANDON, Game
from voidhelm_rules.errors import VoidhelmError
from voidhelm_rules.events import Ended, Event
from voidhelm_rules.prompts import Answer, Controls, Pace, Prompt
from voidhelm_rules.text import Text

from ..config.rulesets import Rulebooks
from ..sheets.cells import whole
from .export import as_json
from .options import AsJson, HouseRules, Seed, VoyageFile
from .terminal import err, out, print_cards, styled

AUTO, SHORTCUT, REDRAW, EDIT = "auto", "less", "redraw", "edit"


def play(
    file: VoyageFile,
    auto: Annotated[bool, typer.Option("--auto", help="Ask nothing, and follow standing orders.")] = False,
    pace: Annotated[
        Pace,
        typer.Option(help="Stop for every roll, for key rolls, only for decisions, or only for encounters."),
    ] = "rolls",
    seed: Seed = None,
    as_json_: AsJson = False,
    house_rules: HouseRules = None,
) -> None:
    """Play a voyage or a port call in the terminal, as both the GM and the table."""
    ruleset, plan = Rulebooks(house_rules or ()).read_voyage_or_call(file)
    game = Game.board(
        ruleset,
        plan,
        secrets.token_hex(16) if seed is None else str(seed),
        Controls(pace=pace, always_holds=True),
    )
    if auto:
        _hand_over(game)
    game.proceed()
    _sign(game)

    # Each event is kept with its id, which could otherwise be given to a later one.
    console, shown = err if as_json_ else out, dict[int, Event]()
    while not (auto and as_json_):
        # Whoever is at the terminal is the GM, so what is held back from players is shown at once.
        prompt = game.save.prompt
        _sign(game)
        fresh = [
            event for event in (*game.events, *(prompt.held if prompt else ())) if id(event) not in shown
        ]
        shown.update((id(event), event) for event in fresh)
        print_cards(console, fresh)
        if prompt is None:
            break
        _answer(console, game, prompt)
    if as_json_:
        print(json.dumps(as_json(plan, game.events)))


def _sign(game: Game) -> None:
    if isinstance(ending := game.events[-1], Ended) and not ending.fingerprint:
        ending.fingerprint = fingerprint(digested("", game.events), ending)


def _hand_over(game: Game) -> None:
    game.save.controls = Controls(
        pace="orders", waved_through=list(game.ruleset.encounters(game.plan.tables))
    )


def _answer(console: Console, game: Game, prompt: Prompt) -> None:
    console.print(styled(("GM: " if prompt.gm else "") + prompt.text.en, "bold"))
    if prompt.detail:
        console.print(styled(prompt.detail, "dim"))
    telling = _Tellings(console, prompt)
    choices = {str(place): option.key for place, option in enumerate(prompt.options, 1)}
    for place, option in enumerate(prompt.options, 1):
        swap = "Swap for " if prompt.kind == "approval" and place > 3 else ""
        console.print(
            styled(f"  {place}. {swap}{option.label}" + (" (Enter)" if option.key == prompt.standing else ""))
        )
    offered = game.save.status.actions
    actions = {f"end {key}".lower(): key for key in offered} | {ABANDON: ABANDON}
    others = [f"{AUTO} (ask no more)", *(f"end {key} ({label})" for key, label in offered.items()), ABANDON]
    shortcuts = [SHORTCUT] if prompt.shortcut else []
    others += (f"{word} ({prompt.shortcut})" for word in shortcuts)
    console.print(styled(f"  or type: {', '.join((*telling.commands, *others))}", "dim"))

    while (typed := _read(console, "> ").lower()) not in ("", AUTO, *shortcuts, *choices, *actions):
        if typed in telling.commands:
            telling.obey(typed)
            continue
        console.print(
            f"Type a number from 1 to {len(choices)}, or press Enter." if "2" in choices else "Press Enter."
        )
    if typed == AUTO:
        _hand_over(game)
        game.proceed()
    elif typed in actions:
        game.act(actions[typed])
    else:
        text = _text(console, prompt)
        answer = Answer(
            option=choices.get(typed, prompt.standing),
            number=_number(console, prompt),
            text=text or telling.words,
            telling=telling.key,
        )
        answer.shortcut = typed == SHORTCUT
        game.answer(answer, "The GM" if prompt.gm else "The table")


class _Tellings:
    """Shows an approval's telling, and keeps track of which one the GM has turned to."""

    def __init__(self, console: Console, prompt: Prompt) -> None:
        self._console, self._prompt, self._deck = console, prompt, cycle(prompt.tellings)
        self.commands = (REDRAW, EDIT) if prompt.tellings else ()
        self.key = self.words = ""
        if prompt.tellings:
            self.obey(REDRAW)

    def obey(self, command: str) -> None:
        if command == EDIT:
            asking = self._prompt.model_copy(update={"text_entry": Text(en="Your own words")})
            self.words = _text(self._console, asking)
            return
        telling = next(self._deck)
        self.key, self.words = telling.key, ""
        self._console.print(styled(": ".join(filter(None, (telling.name, telling.text.en))), "italic"))


def _text(console: Console, prompt: Prompt) -> str:
    while prompt.text_entry:
        if len(typed := _read(console, f"{prompt.text_entry}: ")) <= prompt.longest_text:
            return typed
        console.print(f"That is longer than {prompt.longest_text:,} characters.")
    return ""


def _number(console: Console, prompt: Prompt) -> int | None:
    while entry := prompt.number_entry:
        typed = _read(console, f"{entry.label} ({entry.low} to {entry.high}; Enter for {entry.value}): ")
        number = whole(typed or entry.value)
        if number is not None and entry.low <= number <= entry.high:
            return number
        console.print(f"Type a whole number from {entry.low} to {entry.high}, or press Enter.")
    return None


def _read(console: Console, question: str) -> str:
    try:
        return console.input(styled(question)).strip()
    except EOFError:
        raise VoidhelmError(
            "\nThe input ended before the voyage did. Use --auto to play without prompts."
        ) from None
