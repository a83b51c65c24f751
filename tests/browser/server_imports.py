"""What every `ForkedServer` has done already when it starts."""

import gc
import io
from contextlib import redirect_stderr, redirect_stdout

import tests.browser.forked_server  # noqa: F401

# The command decides on import whether to use colour, and a test reads its output as plain text.
with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
    from voidhelm_bridge import cli  # noqa: F401
    from voidhelm_bridge.config.rulesets import rulesets

rulesets()
# A collection in a forked server would otherwise touch, and so copy, all of this memory.
gc.freeze()
