"""The Node process that runs the module's real code, a copy for each tab."""

import json
import subprocess
from pathlib import Path


class Browser:
    def __enter__(self):
        script = Path(__file__).parent / "node" / "browser.js"
        self.process = subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def obey(self, commands):
        """Returns what the tabs did, by the time that each was waiting again."""
        self.process.stdin.write(json.dumps(commands).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())
