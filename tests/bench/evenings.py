"""How many clicks and cards a voyage takes. These are counts, so the same on any machine."""

from statistics import mean, median
from typing import NamedTuple

from tests.rules.scripted import RULESETS, example, plan_of
from voidhelm_bridge.forms.departure import controls_for
from voidhelm_bridge.protocol.shown import Line
from voidhelm_bridge.state.cards import card_breaks
from voidhelm_bridge.state.voyage import StoredVoyage
from voidhelm_bridge.state.world import Settings
from voidhelm_rules.engine.game import Game
from voidhelm_rules.officers.duties import USUAL
from voidhelm_rules.prompts import Answer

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


def standing(prompt):
    return Answer(option=prompt.standing)


def quickest(prompt):
    """The standing answer, with every shortcut that is on offer."""
    if prompt.key == "duty":
        return Answer(option=USUAL)
    return Answer(option=prompt.standing, shortcut=bool(prompt.shortcut))


def play(game, answer):
    asked, card, cards = [], [], 1
    game.proceed()
    while True:
        breaks = card_breaks(card, game.events, shared=game.save.controls.pace == "key_rolls")
        cards += len(breaks)
        lines = [Line.model_construct(event=event) for event in game.events]
        card, game.events = lines[max(breaks) :] if breaks else card + lines, []
        if game.save.ending:
            return Evening(asked, cards)
        if prompt := game.save.prompt:
            asked.append(prompt)
            game.answer(answer(prompt), "Tester")
        else:
            game.proceed()


def evenings(voyage, new, answer=standing):
    """In a `new` world, or else in one that has kept the pace and the rulings of 0.1.0."""
    ruleset, settings = RULESETS[voyage["ruleset"]], Settings.for_new_world() if new else Settings()
    plan = plan_of(voyage | {"rulings": ruleset.new_rulings if new else {}})

    def board(seed):
        controls = controls_for(settings, plan, settings.pace, by_gm=False)
        return Game.board(ruleset, plan, seed, controls, most_events=StoredVoyage.SLICE)

    return [play(board(f"evening-{n}"), answer) for n in range(VOYAGES)]


def clicks(played):
    return [len(each.asked) for each in played]


def cards(played):
    return [each.cards for each in played]


async def clicks_and_cards(folder):
    yield "prepared.toml: median clicks", median(clicks(evenings(example("prepared"), True))), None, 6
    before = evenings(sample_ship(), new=False)
    for name, answer, target in (("no shortcuts", standing, None), ("shortcuts", quickest, 0.5)):
        after = evenings(sample_ship(), True, answer)
        for count in (clicks, cards):
            label = f"Sample ship, {name}: mean {count.__name__}"
            yield label, mean(count(after)), mean(count(before)), target
