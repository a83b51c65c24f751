"""How many clicks and cards a voyage takes, when every question gets its standing answer."""

from typing import NamedTuple

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_bridge.protocol.shown import Line
from voidhelm_bridge.state.cards import card_breaks
from voidhelm_bridge.state.voyage import StoredVoyage
from voidhelm_rules.engine.game import Game
from voidhelm_rules.officers.duties import USUAL
from voidhelm_rules.prompts import Answer, Controls

VOYAGES = 200


class Evening(NamedTuple):
    asked: list
    cards: int


def sample_ship():
    """The demo's ship, bound for the Foundling Worlds on poor charts. Two of its officers have players."""
    voyage = example("prepared")
    voyage["ship"]["armour"] = 15
    for officer in voyage["officers"]:
        officer |= {"fate": 2} if officer["role"] in ("navigator", "captain") else {"player": False}
    return voyage | {"route": {"destination": "Foundling Worlds", "distance": "within", "charts": "poor"}}


def play(ruleset, plan, seed, pace, shortcuts):
    game = Game.board(ruleset, plan, seed, Controls(pace=pace), most_events=StoredVoyage.SLICE)
    asked, card, cards = [], [], 1
    game.proceed()
    while True:
        breaks = card_breaks(card, game.events, shared=pace == "key_rolls")
        cards += len(breaks)
        lines = [Line.model_construct(event=event) for event in game.events]
        card, game.events = lines[max(breaks) :] if breaks else card + lines, []
        if game.save.ending:
            return Evening(asked, cards)
        if prompt := game.save.prompt:
            asked.append(prompt)
            game.answer(_quickest(prompt) if shortcuts else Answer(option=prompt.standing), "Tester")
        else:
            game.proceed()


def evenings(voyage, new, shortcuts=False):
    """In a `new` world, or else in one that has kept the pace and the rulings of 0.1.0."""
    ruleset = RULESETS[voyage["ruleset"]]
    plan = plan_of(voyage | {"rulings": ruleset.new_rulings if new else {}})
    return [
        play(ruleset, plan, f"evening-{n}", "key_rolls" if new else "decisions", shortcuts)
        for n in range(VOYAGES)
    ]


def _quickest(prompt):
    if prompt.key == "duty":
        return Answer(option=USUAL)
    return Answer(option=prompt.standing, shortcut=bool(prompt.shortcut))
