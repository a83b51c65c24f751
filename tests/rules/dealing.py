"""Decks for tests, and a game that is given its world's story."""

from tests.rules.scripted import RULESETS, example
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.engine.story import Story
from voidhelm_rules.prompts import Answer, Controls

GHOST = {
    "name": "Ghost Ship",
    "text": "A hulk {drifts} by.",
    "notes": "Her captain lives.",
    "picture": "hulk.webp",
    "sound": "bell.ogg",
    "losses": {"Morale": "3"},
}
TRIAL = {
    "name": "Boarders",
    "test": {
        "skill": "Command",
        "difficulty": -10,
        "passed": {"text": "They break.", "gains": {"morale": "1d5"}},
        "failed": {"text": "They get aboard.", "losses": {"crew": "1d10", "corruption": 2}},
    },
}


def deck(kind, where, *events, **fields):
    return {"name": f"Of {where}", "kind": kind, "where": where, "events": list(events)} | fields


def house(*decks):
    return {"decks": list(decks)}


def sail(name="prepared", decks=(), story=None, seed="1", **controls):
    voyage = example(name)
    rules = Rules.of(RULESETS[voyage["ruleset"]], house(*decks))
    plan = rules.plan(voyage)
    game = Game.board(rules.ruleset, plan, seed, Controls(**controls), story=story or Story(plan.own_decks))
    game.proceed()
    return game


def go_to(game, key=None):
    """Follow standing orders up to a prompt whose key starts so, or else to the end."""
    while (prompt := game.save.prompt) and not (key and prompt.key.startswith(key)):
        game.answer(Answer(option=prompt.standing), "Tester")
    return game


def own_events(events):
    return [event.text.en for event in events if event.kind == "chapter" and event.key == "own_event"]
