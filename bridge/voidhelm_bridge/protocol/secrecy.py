"""Voyages that are sailed in secret: the GM's orders about them, and what their windows add."""

from typing import Literal

from voidhelm_rules.text import Record, Text

from .wire import Id, Wire


class TellTime(Wire):
    """The world's clock has moved, or may have. The request's `now` says where it stands."""

    do: Literal["time"]


class SettleSecret(Wire):
    """Reveal the log of a secret voyage that has ended, and of the legs before it, or keep it secret."""

    do: Literal["secret"]
    voyage: Id
    reveal: bool


class ShownSecret(Record):
    """`text` says how it stands today. It is `due` from its date of arrival until the GM has answered.

    With `sails_on`, its journey has halted for no decision, and the writer orders the next leg.
    """

    text: Text
    due: bool
    sails_on: bool
    may_reveal: bool
