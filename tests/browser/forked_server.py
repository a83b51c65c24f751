"""The real server as a process of its own, started in a tenth of the time.

Most of a start goes on imports, so each server is forked from a process that has done them. Windows cannot
fork, and starts each afresh.
"""

import io
import multiprocessing
import os
import sys
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress

from tests.server_process import ServerProcess, fix_seed

if os.name == "nt":
    _processes = multiprocessing.get_context("spawn")
else:
    _processes = multiprocessing.get_context("forkserver")
    _processes.set_forkserver_preload(["tests.browser.server_imports"])


class ForkedServer(ServerProcess):
    """Its forecasts never finish unless `odds` is set, since one costs more than the rest of a test."""

    def __init__(self, data_dir, *arguments, seed=None, odds=False):
        super().__init__(data_dir, *arguments, seed=seed)
        self.seed, self.odds = seed, odds

    def _launch(self, arguments):
        heard, said = _processes.Pipe(duplex=False)
        self.process = _processes.Process(target=_serve, args=(arguments, self.seed, self.odds, said))
        with said:
            self.process.start()
        return _lines(heard)

    def kill(self):
        self.process.kill()
        self.process.join()


class _Output(io.RawIOBase):
    def __init__(self, pipe):
        self.pipe = pipe

    def writable(self):
        return True

    def write(self, data):
        self.pipe.send_bytes(data)
        return len(data)


def _lines(pipe):
    with pipe, suppress(EOFError, OSError):
        while True:
            yield from pipe.recv_bytes().decode().splitlines(keepends=True)


def _serve(arguments, seed, odds, pipe):
    sys.stdout = sys.stderr = io.TextIOWrapper(_Output(pipe), encoding="utf-8", line_buffering=True)
    sys.argv = ["voidhelm", *arguments]
    from tests.browser.server_imports import cli

    if seed:
        fix_seed(seed)
    if not odds:
        ProcessPoolExecutor.submit = lambda *_, **__: Future()
    if os.name != "nt":
        # The forecast worker is forked too, and at full priority, or a busy machine would starve it.
        forking = multiprocessing.get_context("fork")
        multiprocessing.get_context, os.nice = lambda *_: forking, lambda _: 0
    cli.main()
