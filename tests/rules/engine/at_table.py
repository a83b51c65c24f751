"""A game that a test plays a call at a time, with each die in its hand."""

from tests.rules.scripted import RULESETS, plan_of
from voidhelm_rules.dice import seeded_die
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.save import Save
from voidhelm_rules.prompts import Answer, Controls


def boarded(voyage, beat=None, state=None, dice=(), most_events=None, pace="rolls", seed="seed", **controls):
    """Once `dice` have been used, the seed gives the rest."""

    def draw(seed, number, faces):
        return dice[number] if number < len(dice) else seeded_die(seed, number, faces)

    ruleset, controls = RULESETS[voyage["ruleset"]], Controls(pace=pace, **controls)
    game = Game.board(ruleset, plan_of(voyage), seed, controls, draw, most_events)
    game.save.at.beat = beat or game.save.at.beat
    game.save.at.state |= state or {}
    return game


def waiting(*how, **more):
    game = boarded(*how, **more)
    game.proceed()
    return game


def answer(game, *options):
    """Give each answer, or the standing one. The save goes through JSON first, as it does in the server."""
    for option in options or [game.save.prompt.standing]:
        game.save = Save.model_validate_json(game.save.model_dump_json())
        game.answer(Answer(option=option), "Tester")


def of_kind(game, kind):
    return [event for event in game.events if event.kind == kind]
