"""Runs each `*.test.js` beside this file. They check those parts of the module that need no page."""

import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_in_node(name):
    command = ["node", "--enable-source-maps", "--import=./typescript.js", "--test-reporter=tap", name]
    ran = subprocess.run(command, cwd=HERE, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert re.search(r"^# pass [1-9]", ran.stdout, re.MULTILINE), "No test ran."
