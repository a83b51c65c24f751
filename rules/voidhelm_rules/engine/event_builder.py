"""Puts what happens on a voyage into words, as events."""

from collections.abc import Callable, Mapping, Sequence

from ..dice import Dice
from ..escorts import FORMATION, FORMATION_TRACK, escort_names
from ..events import Changed, Fact, Rolled, Term, Tested, Thrown
from ..plan import Plan
from ..ruleset import Track
from ..table import Test
from ..text import Phrasebook, Text, Value, signed
from ..tracks import TrackKey

Deal = Callable[[str, Mapping[str, Value]], Text | None]
"""Draws a line from the stock deck of this name, if there is one."""


class EventBuilder:
    def __init__(self, say: Phrasebook, plan: Plan, tracks: Mapping[str, Track]) -> None:
        self.say = say
        self.plan = plan
        self.tracks = tracks

    def rolled(self, label: str, dice: Dice, thrown: Sequence[Thrown], secret: bool) -> Rolled:
        name, total = self.say.name("roll", label), sum(die.value for die in thrown) + dice.bonus
        text = self.say("line.roll", label=name, formula=str(dice), total=total)
        return Rolled(text=text, label=name, formula=str(dice), dice=list(thrown), total=total, secret=secret)

    def tested(
        self, test: Test, thrown: Sequence[Thrown], again: Text | None, deal: Deal | None = None
    ) -> Tested:
        say = self.say
        start, modifiers, _ = test.aim()
        formula, start_name = test.describe(say)
        label, who, outcome = say.name("test", test.label), self.who(test), test.outcome(say)
        return Tested(
            text=say(
                "line.test", label=label, who=who, total=test.total, target=test.target, outcome=outcome
            ),
            label=label,
            who=who,
            skill=say.name("skill", test.hand.skill),
            formula=formula,
            base=Term(label=start_name, value=start),
            modifiers=[
                Term(label=say.name("modifier", name), value=size) for name, size in modifiers if size
            ],
            target=test.target,
            dice=list(thrown),
            total=test.total,
            passed=test.passed,
            degrees=test.degrees,
            outcome=outcome,
            again=again,
            hostile=test.hostile,
            secret=test.secret,
            sentence=self._sentence(test, deal),
        )

    def _sentence(self, test: Test, deal: Deal | None) -> Text:
        """The most particular that the ruleset has. A re-roll, labelled `again.<key>`, is told as `<key>`."""
        verdict = "passed" if test.passed else "failed"
        own = f"result.{test.label.removeprefix('again.')}.{verdict}"
        who = self.who(test)
        for key in (f"{own}_{test.degrees}", own):
            if deal and (line := deal(key, {"who": who})):
                return line
            if key in self.say:
                return self.say(key, who=who)
        return self.say(f"result.{verdict}", who=who)

    def who(self, test: Test) -> Text:
        hand = test.hand
        return self.say.name("hand", hand.name) if hand.seat is None else Text(en=hand.name)

    def track(self, key: str) -> Track:
        track = TrackKey(key)
        if track.name == FORMATION and track.escort is not None:
            return FORMATION_TRACK
        return self.tracks.get(track.name, Track())

    def track_label(self, key: str) -> Text:
        track = TrackKey(key)
        if (seat := track.seat) is not None:
            return self.say("line.officer_track", name=self.plan.officers[seat].name, track=track.name)
        if (place := track.escort) is not None:
            return self.say("line.officer_track", name=escort_names(self.plan)[place], track=track.name)
        return self.say.name("track", track.name)

    def levels(self, key: str) -> list[Text]:
        group = f"level.{key if TrackKey(key).escort is None else TrackKey(key).name}"
        return [self.say.name(group, level) for level in range(len(self.track(key).levels))]

    def toll(self, tracks: Mapping[TrackKey, int]) -> list[Fact]:
        """Each track of the ship or an escort that is not where it started."""
        facts = []
        for name, start in self.plan.tracks().items():
            key = TrackKey(name)
            if key.is_any_ships and tracks[key] != start:
                levels = self.levels(key)
                before, after = (levels[level] if levels else level for level in (start, tracks[key]))
                facts.append(
                    Fact(label=self.track_label(key), value=self.say("line.toll", before=before, after=after))
                )
        return facts

    def changed(self, key: str, before: int, after: int, cause: Text) -> Changed:
        label, levels = self.track_label(key), self.levels(key)
        if levels:
            text = self.say(
                "line.level", track=label, before=levels[before], after=levels[after], cause=cause
            )
        else:
            by = signed(after - before)
            text = self.say("line.change", track=label, before=before, after=after, by=by, cause=cause)
        harm = (after > before) == self.track(key).rising_harms
        return Changed(
            text=text,
            track=TrackKey(key),
            label=label,
            cause=cause,
            before=before,
            after=after,
            levels=levels,
            harm=harm,
        )
