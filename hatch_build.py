"""Builds the Foundry module into the wheel, so that whoever installs the wheel needs no Node."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_NODE = 20
NEEDS_NODE = (
    f"Building Voidhelm from source needs Node.js {OLDEST_NODE} or later, with npm, and {{problem}}.\n"
    "Install it from https://nodejs.org and try again, or install Voidhelm's wheel, which needs no Node."
)


class ModuleBuild(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # A checkout has its own build, which the scripts keep fresh.
        if version == "editable":
            return
        node, npm = _node_tools()
        # `npm ci` empties node_modules first, so it runs on a copy and not in a developer's checkout.
        self._scratch = TemporaryDirectory(prefix="voidhelm-build-", ignore_cleanup_errors=True)
        root, copy = Path(self.root), Path(self._scratch.name)
        shutil.copytree(root / "foundry-module", copy / "foundry-module")
        for name in ("package.json", "package-lock.json", ".npmrc"):
            shutil.copy(root / name, copy)
        _run(copy, npm, "ci", "--omit=dev", "--prefer-offline")
        _run(copy, node, "foundry-module/build.mjs", "built")
        build_data["force_include"][str(copy / "built")] = "voidhelm_bridge/built_module"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()


def _node_tools() -> tuple[str, str]:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        sys.exit(NEEDS_NODE.format(problem=f"{'npm' if node else 'Node.js'} was not found"))
    found = subprocess.check_output([node, "--version"], text=True).strip()
    if int(found.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        sys.exit(NEEDS_NODE.format(problem=f"this computer has {found}"))
    return node, npm


def _run(folder: Path, *command: str) -> None:
    if subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL).returncode:
        sys.exit(f"The Foundry module could not be built. This failed: {' '.join(command)}")
