"""The least that any such server could do: unpack a frame, commit a row durably, and send it back."""

import asyncio
import sqlite3
import sys

import msgpack
from websockets.asyncio.server import serve


async def main(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE clicks (frame)"
    )

    async def echo(connection):
        async for frame in connection:
            click = msgpack.unpackb(frame)
            database.execute("INSERT INTO clicks VALUES (?)", (frame,))
            await connection.send(msgpack.packb(click))

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


asyncio.run(main(sys.argv[1]))
