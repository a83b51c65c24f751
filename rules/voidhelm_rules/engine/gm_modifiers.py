"""Which of the GM's modifiers a test takes, when it is thrown and again when a point is spent on it."""

from contextlib import suppress
from copy import copy, deepcopy

from ..skill_tests import Modifier, Test, without
from .save import Save, UsedModifiers
from .tape import Tape

LASTING = "lasting"
USES_REMEMBERED = 60
Taken = tuple[str, int, bool]
"""A modifier on the tape, and whether it is a lasting one."""


def lasting_total(save: Save) -> int:
    return sum(each.value for each in save.controls.modifiers if each.lasting)


class GmModifiers:
    def __init__(self, save: Save, tape: Tape, test: Test) -> None:
        self.save = save
        self.tape = tape
        self.test = test
        self.own = test.modifiers
        """Those that the rule gave the test."""

    def target(self) -> int:
        """What the test would be thrown against now."""
        test, before = self.test, self.test.modifiers
        for name, size, _ in self._standing():
            test.modifiers += ((name, size),)
        target = test.aim()[2]
        test.modifiers = before
        return target

    def add(self) -> None:
        self.test.lasting_modifiers = ()
        self._apply(self.test, self.tape.once("extra", self._use_first))

    def next_target(self, option: str) -> int:
        """The target that taking `option` would leave the thrown test with."""
        if not (self._changed() and self._throws_dice(option)):
            return self.test.target
        trial = copy(self.test)
        self._renew(trial, self._revised(), self._standing())
        return trial.target

    def renew(self, option: str) -> None:
        """An option that throws more dice counts whatever has changed since the first were thrown."""

        def news() -> tuple[tuple[Modifier, ...], list[Taken]] | None:
            return (self._revised(), self._use()) if self._changed() and self._throws_dice(option) else None

        if found := self.tape.if_any("renewed", news):
            own = tuple((name, size) for name, size in found[0])
            self._renew(self.test, own, found[1])
            self.own = own

    def _renew(self, test: Test, own: tuple[Modifier, ...], taken: list[Taken]) -> None:
        test.modifiers = own + without(test.carried_over(), self.own)
        test.lasting_modifiers = ()
        self._apply(test, taken)
        test.target = test.aim()[2]

    def _apply(self, test: Test, taken: list[Taken]) -> None:
        for name, size, *marked in taken:
            test.modifiers += ((name, size),)
            # A tape from 0.1.0 does not mark the lasting ones.
            if marked[0] if marked else (name, size, True) in self._standing():
                test.lasting_modifiers += ((name, size),)

    def _standing(self) -> list[Taken]:
        return [
            (each.label, each.value, each.lasting)
            for each in self.save.controls.modifiers
            if not (each.lasting and self.test.hostile)
        ]

    def _revised(self) -> tuple[Modifier, ...]:
        revised = self.save.revised_modifiers
        return self.own if revised is None else tuple(revised)

    def _changed(self) -> bool:
        counted = [(name, size, True) for name, size in self.test.lasting_modifiers]
        return self._standing() != counted or self._revised() != self.own

    def _throws_dice(self, option: str) -> bool:
        def die(faces: int) -> int:
            raise StopIteration

        with suppress(StopIteration):
            deepcopy(self.test).take(option, die)
            return False
        return True

    def _use_first(self) -> list[Taken]:
        self.save.revised_modifiers = None
        return self._use()

    def _use(self) -> list[Taken]:
        save, taken = self.save, self._standing()
        if once := [each for each in save.controls.modifiers if not each.lasting]:
            beat = save.at.number
            used = UsedModifiers(first=min(save.last_test + 1, beat), last=beat, modifiers=once)
            save.used_modifiers = [*save.used_modifiers[1 - USES_REMEMBERED :], used]
            save.controls.modifiers = [each for each in save.controls.modifiers if each.lasting]
        save.last_test = save.at.number
        return taken
