"""Plays the real engine with dice that a test has written down."""

import tomllib
from importlib.resources import files

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.engine.save import Save
from voidhelm_rules.prompts import Answer, Controls

RULESETS = {ruleset.key: ruleset for ruleset in BUILT_IN}


def example(name):
    return tomllib.loads(files("voidhelm_bridge").joinpath(f"examples/{name}.toml").read_text("utf-8"))


def rules_for(voyage, house_rules=None):
    rules = Rules.of(RULESETS[voyage["ruleset"]], house_rules)
    return rules.port if "port" in voyage else rules


def plan_of(voyage, house_rules=None):
    return rules_for(voyage, house_rules).plan(voyage)


class OutOfDice(Exception):
    """The rules asked for a die that the script does not have."""


class Scripted:
    """A voyage from `beat`, with `state` laid over a new one's, played until the dice run out.

    Each die is a value, or `(faces, value)` to check which die the rules threw. `answers` maps a
    prompt's key to an option, an `Answer`, or a list of them to use in turn; standing orders answer
    the rest. The save goes through JSON at every prompt, as it does in the server.
    """

    def __init__(self, voyage, dice, answers=None, beat=None, state=None, tracks=None, house_rules=None):
        self.dice = list(dice)
        self.answers = {key: list(a) if isinstance(a, list) else a for key, a in (answers or {}).items()}
        rules = rules_for(voyage, house_rules)
        self.plan, self.ruleset = rules.plan(voyage), rules.ruleset
        self.prompts, self.events = [], []
        self.next_die = None
        """The faces of the die that the rules wanted when the script ran out."""
        self.game = Game.board(self.ruleset, self.plan, "script", Controls(pace="rolls"), self._draw)
        self.save.at.beat = beat or self.save.at.beat
        self.save.at.state |= state or {}
        self.save.tracks |= tracks or {}
        self._play()

    def _draw(self, seed, draw, faces):
        if not self.dice:
            self.next_die = faces
            raise OutOfDice
        die = self.dice.pop(0)
        expected, value = die if isinstance(die, tuple) else (faces, die)
        assert faces == expected, f"die {draw} is a d{faces}, and the script has a d{expected}"
        assert 1 <= value <= faces, f"die {draw} is a d{faces}, which cannot show {value}"
        return value

    def _play(self):
        try:
            self.game.proceed()
            while prompt := self.save.prompt:
                self.prompts.append(prompt)
                self.events += self.game.events
                stored = Save.model_validate_json(self.save.model_dump_json())
                self.game = Game(self.ruleset, self.plan, stored, self._draw)
                self.game.answer(self._answer(prompt), "Tester")
        except OutOfDice:
            pass
        self.events += self.game.events
        assert not self.dice, f"the voyage ended with dice left over: {self.dice}"

    def _answer(self, prompt):
        answer = self.answers.get(prompt.key, prompt.standing)
        if isinstance(answer, list):
            answer = answer.pop(0) if answer else prompt.standing
        return answer if isinstance(answer, Answer) else Answer(option=answer)

    @property
    def save(self):
        return self.game.save

    @property
    def tracks(self):
        return self.save.tracks

    @property
    def beat(self):
        """The beat in which the dice ran out."""
        return self.save.at.beat

    @property
    def state(self):
        """The voyage as that beat began."""
        return self.save.at.state

    @property
    def figures(self):
        return self.of_kind("ending")[-1].figures

    def of_kind(self, kind):
        return [event for event in self.events if event.kind == kind]

    def told(self, key):
        """The events worded by the phrase `key`."""
        return [event for event in self.events if event.text.key.partition(".")[2] == key]
