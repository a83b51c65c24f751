"""Frames as bytes: one msgpack map each."""

from contextlib import suppress

import msgpack
from pydantic import TypeAdapter

from voidhelm_rules.errors import VoidhelmError
from voidhelm_rules.text import Record

from .inbound import Ack, Hello, Inbound, Request

LARGEST_FRAME = 8 * 1024 * 1024
LARGEST_HELLO = 2048
MOST_CONTAINERS = 200_000

_INBOUND: TypeAdapter[Hello | Request | Ack] = TypeAdapter(Inbound)


class BadFrame(VoidhelmError):
    """`fields` is whatever could be made out of it."""

    def __init__(self, fields: object = None) -> None:
        self.fields = fields if isinstance(fields, dict) else {}


def pack(frame: Record) -> bytes:
    return msgpack.packb(frame.model_dump())


def unpack(data: bytes | str) -> Hello | Request | Ack:
    fields, containers = None, iter(range(MOST_CONTAINERS))

    def counted(container: object) -> object:
        # An empty list costs one byte to send and fifty-six to hold.
        if next(containers, None) is None:
            raise ValueError("too many lists and maps")
        return container

    if isinstance(data, bytes):
        with suppress(ValueError, TypeError):
            fields = msgpack.unpackb(data, list_hook=counted, object_hook=counted, max_array_len=20_000)
            return _INBOUND.validate_python(fields)
    raise BadFrame(fields)
