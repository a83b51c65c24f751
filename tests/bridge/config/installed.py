"""Installs ruleset plug-ins as pip would, in a folder of the test's own."""

import os
import subprocess
import sys

from tests.server_process import ROOT
from voidhelm_bridge.config.plugins import plugins
from voidhelm_bridge.config.rulesets import rulesets
from voidhelm_bridge.sheets import known

BARGE = "from tests.sky_barge import *\n"
WHOLE = BARGE + "Rules = SkyBarge\n"


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.modules = []
        self.env = {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}

    def install(self, name, source):
        """`source` defines `Rules`, which is offered under `name`."""
        self.modules.append(module := f"plugin_{name.replace('-', '_')}")
        (self.folder / f"{module}.py").write_text(source, "utf-8")
        package = self.folder / f"{module}-1.dist-info"
        package.mkdir()
        (package / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        (package / "entry_points.txt").write_text(f"[voidhelm.rulesets]\n{name} = {module}:Rules\n")

    def run(self, *arguments):
        """The command, in a process of its own."""
        command = [sys.executable, "-m", "voidhelm_bridge", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=os.environ | self.env, capture_output=True, encoding="utf-8"
        )

    def forget(self):
        """Have this process look for plug-ins afresh."""
        for cached in (plugins, rulesets, known.ships, known.characters):
            cached.cache_clear()
        for module in self.modules:
            sys.modules.pop(module, None)
