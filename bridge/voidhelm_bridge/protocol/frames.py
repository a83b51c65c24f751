"""Frames as bytes: one msgpack map each."""

import re
from collections.abc import Sized
from contextlib import suppress

import msgpack
from pydantic import TypeAdapter, ValidationError

from voidhelm_rules.errors import Refusal, VoidhelmError
from voidhelm_rules.text import Record

from .inbound import Ack, Hello, Inbound, Request

LARGEST_FRAME = 8 * 1024 * 1024
LARGEST_HELLO = 2048
MOST_VALUES = 500_000
LONGEST_CONTAINER = 20_000
DEEPEST = 1024
"""This one is set by msgpack."""
LONGEST_PATH_SHOWN = 200
LENGTH_ERRORS = {"too_long": "too_many_entries", "string_too_long": "too_long"}

_INBOUND: TypeAdapter[Hello | Request | Ack] = TypeAdapter(Inbound)


class BadFrame(VoidhelmError):
    """`fields` is whatever could be made out of it, and `refusal` is what to tell whoever sent it."""

    def __init__(self, fields: object = None, refusal: Refusal | None = None) -> None:
        self.refusal = refusal or Refusal("bad_request")
        self.fields = fields if isinstance(fields, dict) else {}


def pack(frame: Record) -> bytes:
    return msgpack.packb(frame.model_dump())


def unpack(data: bytes | str) -> Hello | Request | Ack:
    """Raises `BadFrame`."""
    if not isinstance(data, bytes):
        raise BadFrame
    values = 0

    def counted(container: Sized) -> Sized:
        # A value can cost one byte to send and sixty to hold.
        nonlocal values
        values += len(container)
        if values > MOST_VALUES:
            raise Refusal("too_many_values", most=f"{MOST_VALUES:,}")
        return container

    # A list is given its room on the strength of its header, so that must fit the frame.
    longest = min(len(data), LONGEST_CONTAINER)
    try:
        fields = msgpack.unpackb(
            data,
            list_hook=counted,
            object_hook=counted,
            max_array_len=longest,
            max_map_len=longest,
            # JavaScript can cut a name off in the middle of an emoji.
            unicode_errors="replace",
        )
        return _INBOUND.validate_python(fields)
    except (Refusal, ValueError, TypeError) as error:
        raise BadFrame(_label(data), _limit_passed(error, longest)) from None


def _limit_passed(error: Exception, longest: int) -> Refusal | None:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, msgpack.StackError):
        return Refusal("too_deep", most=f"{DEEPEST:,}")
    if isinstance(error, ValidationError):
        for each in error.errors(include_url=False, include_input=False):
            if phrase := LENGTH_ERRORS.get(each["type"]):
                # Pydantic's path starts with the frame's type, and names the branch of a union that it tried.
                path = ".".join(str(step) for step in each["loc"][1:] if step != "constrained-str")
                return Refusal(phrase, field=path[:LONGEST_PATH_SHOWN], most=f"{each['ctx']['max_length']:,}")
    elif longest == LONGEST_CONTAINER and re.search("exceeds max_(array|map)_len", str(error)):
        return Refusal("too_long_a_list", most=f"{LONGEST_CONTAINER:,}")
    return None


def _label(data: bytes) -> dict[str, object]:
    """Enough of a bad frame to address the refusal. No list or map in it is built."""
    reader = msgpack.Unpacker(max_array_len=0, max_map_len=0, unicode_errors="replace")
    label: dict[str, object] = {}
    with suppress(ValueError, msgpack.UnpackException):
        reader.feed(data)
        for _ in range(min(reader.read_map_header(), 100)):
            if (key := reader.unpack()) in ("type", "id", "protocol"):
                label[key] = reader.unpack()
            else:
                reader.skip()
    return label
