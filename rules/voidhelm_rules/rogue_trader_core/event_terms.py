"""Sums up what an event could do, for the GM to accept or change."""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from ..text import Text, signed
from .event_table import NOTHING, Event, Outcome
from .words import PHRASEBOOK as SAY


def terms_of(event: Event) -> Text | None:
    """`None` for an event that is only words."""
    sentences = list(_sentence("terms.at_once", event))
    if test := event.test:
        sentences.append(SAY("terms.test", skill=test.skill, difficulty=signed(test.difficulty)))
        sentences += (*_sentence("terms.passed", test.passed), *_sentence("terms.failed", test.failed))
    return _joined("terms.then", sentences) if sentences else None


def _sentence(phrase: str, outcome: Outcome) -> Iterator[Text]:
    if effects := list(_effects(outcome)):
        yield SAY(phrase, effects=_listed(effects))


def _effects(outcome: Outcome) -> Iterator[Text]:
    for verb, alike in groupby(outcome.amounts, key=lambda each: each.verb):
        amounts = [SAY("terms.amount", dice=str(each.dice), what=each.what) for each in alike]
        yield SAY("terms.amounts", verb=verb, amounts=_listed(amounts))
    if outcome.days != NOTHING:
        yield SAY("terms.delay", dice=str(outcome.days))
    harms = ("off_course" if outcome.off_course else "nothing", outcome.damages, outcome.leaves)
    yield from (SAY.name("harm", harm) for harm in harms if harm != "nothing")


def _listed(parts: list[Text]) -> Text:
    *others, last = parts
    return SAY("ability.last", first=_joined("ability.list", others), next=last) if others else last


def _joined(phrase: str, parts: list[Text]) -> Text:
    return reduce(lambda first, part: SAY(phrase, first=first, next=part), parts)
