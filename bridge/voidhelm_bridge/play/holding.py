"""The GM's own hold, which sets the waiting question aside until the ship sails on."""

from voidhelm_rules.engine.game import ABANDON, Game
from voidhelm_rules.engine.holds import END_HERE, HOLD, SAIL_ON, hold_prompt, sailed_on
from voidhelm_rules.errors import Refusal
from voidhelm_rules.prompts import Prompt

from ..state.voyage import StoredVoyage

ACTION = "hold_voyage"


def may_hold(voyage: StoredVoyage) -> bool:
    prompt = voyage.save.prompt
    return not (voyage.save.ending or voyage.is_detained or (prompt and prompt.key.startswith(HOLD)))


def begin(voyage: StoredVoyage) -> None:
    if not may_hold(voyage):
        raise Refusal("voyage_over" if voyage.save.ending else "no_such_option")
    voyage.state.on_hold = True


def question(voyage: StoredVoyage) -> Prompt:
    """Its number is 0, so a player's click on the question that it has set aside is refused."""
    return hold_prompt(voyage.builder.say, "by_gm")


def answer(voyage: StoredVoyage, game: Game, option: str) -> None:
    if option not in (SAIL_ON, END_HERE):
        raise Refusal("no_such_option")
    voyage.state.on_hold = False
    if option == END_HERE:
        game.act(ABANDON)
    else:
        game.events.append(sailed_on(game.say).model_copy(update={"beat": game.save.at.number}))
