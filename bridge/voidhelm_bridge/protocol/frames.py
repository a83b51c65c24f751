"""Frames as bytes: one msgpack map each."""

from collections.abc import Sized
from contextlib import suppress

import msgpack
from pydantic import TypeAdapter

from voidhelm_rules.errors import VoidhelmError
from voidhelm_rules.text import Record

from .inbound import Ack, Hello, Inbound, Request

LARGEST_FRAME = 8 * 1024 * 1024
LARGEST_HELLO = 2048
MOST_VALUES = 500_000
LONGEST_CONTAINER = 20_000

_INBOUND: TypeAdapter[Hello | Request | Ack] = TypeAdapter(Inbound)


class BadFrame(VoidhelmError):
    """`fields` is whatever could be made out of it."""

    def __init__(self, fields: object = None) -> None:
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
            raise ValueError("too many values")
        return container

    # A list is given its room on the strength of its header, so that must fit the frame.
    longest = min(len(data), LONGEST_CONTAINER)
    with suppress(ValueError, TypeError):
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
    raise BadFrame(_label(data))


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
