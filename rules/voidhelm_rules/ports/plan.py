"""A port call's file: a voyage file's ship and officers, with `[port]` in place of `[route]`."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from pydantic import Field, ValidationInfo, model_validator

from .. import plan
from ..inputs import Fault, Input, Label, one_of
from ..text import COMMON, Phrasebook, Text, because, packaged

__all__ = ["KINDS", "PHRASES", "QUOTING", "Kinds", "Port", "PortPlan", "Quote"]

KINDS = ("port", "settled", "empty", "void")
Kind = Annotated[str, one_of(*KINDS)]
Kinds = Annotated[tuple[Kind, ...], Field(max_length=len(KINDS))]
PHRASES = packaged(__package__, "phrases.toml")
QUOTING = "quoting"
"""The context in which a plan is read for its quotes, before anyone has chosen among them."""

_SAY = COMMON.extended("port", PHRASES)


class Port(Input):
    """The place. A ruleset adds a key for each of its services, which is set if that is wanted."""

    name: Label = ""
    kind: Kind = "port"


class Quote(NamedTuple):
    """`chance` is from 0 to 1, and is that of each test if the service takes `several`.

    It is `None` if there is no test, or while the figure to test is unknown.
    """

    time: Text
    cost: Text
    chance: float | None = None
    several: bool = False

    def text(self, say: Phrasebook) -> Text:
        if self.chance is None or self.chance == 1:
            return say("quote.certain" if self.chance else "quote.plain", time=self.time, cost=self.cost)
        phrase = "quote.chance_each" if self.several else "quote.chance"
        return say(phrase, time=self.time, cost=self.cost, percent=min(99, round(100 * self.chance)))


class PortPlan(plan.Plan):
    port: Port = Port()

    @model_validator(mode="after")
    def _has_one_navigator(self) -> Self:
        """Nobody steers in port, so a ship with no Navigator, or no officers at all, can make a call."""
        return self

    @cached_property
    def navigator_seat(self) -> int:
        """With no Navigator, what one of the GM's events does to an officer falls on the first."""
        return next((seat for seat, each in enumerate(self.officers) if each.role == plan.NAVIGATOR), 0)

    @model_validator(mode="after")
    def _can_be_played(self, info: ValidationInfo) -> Self:
        if info.context != QUOTING:
            self.check_wishes()
        return self

    def check_wishes(self) -> None:
        """Raises `Fault` if what is wanted cannot be played."""
        if not self.wanted():
            raise Fault("port", because(_SAY("problem.nothing_wanted")))

    def services(self) -> tuple[str, ...]:
        """The keys of `[port]` that ask for something, in the order in which they are played."""
        raise NotImplementedError

    def is_here(self, service: str) -> bool:
        raise NotImplementedError

    def is_needed(self, service: str) -> bool:
        raise NotImplementedError

    def quote(self, service: str, say: Phrasebook) -> Quote:
        raise NotImplementedError

    def offered(self) -> list[str]:
        return [each for each in self.services() if self.is_here(each) and self.is_needed(each)]

    def wanted(self) -> list[str]:
        return [each for each in self.offered() if getattr(self.port, each)]

    def counted(self, say: Phrasebook) -> Iterator[Text]:
        for service in self.wanted():
            yield say("quote.named", service=service, quote=self.quote(service, say).text(say))

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        for service in self.services():
            if getattr(self.port, service) and service not in self.offered():
                yield say(f"warning.{'not_needed' if self.is_here(service) else 'not_here'}", service=service)

    def heading(self, say: Phrasebook) -> Text:
        if self.port.name and self.port.kind != "void":
            return say("heading.at", place=self.port.name)
        return say.name("place_kind", self.port.kind)

    def bound_for(self, say: Phrasebook) -> Text:
        return Text(en=self.port.name) if self.port.name else say.name("place_kind", self.port.kind)
