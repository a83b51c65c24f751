"""The download's two files, as a GM uses them."""

import re
from contextlib import ExitStack

from tests.download.window import Window

CODE = r"Pairing code: (\w+-\w+)\b"


def foundry_on(computer):
    """Make Foundry's data folder in its usual place. Returns where the module belongs."""
    modules = computer.local / "FoundryVTT/Data/modules"
    modules.mkdir(parents=True)
    return modules / "voidhelm"


class Launcher(ExitStack):
    """Voidhelm, double-clicked. It can be a `Table`'s server, once it has been started."""

    def __init__(self, computer, folder):
        super().__init__()
        self.computer, self.folder = computer, folder
        self.data_dir, self.port, self._windows = computer.local / "voidhelm", 0, []

    def open(self, **options):
        """Its only argument keeps it off the port of a real Voidhelm. Later starts use the same one."""
        window = Window(self.computer, self.folder / "Voidhelm.cmd", "--port", self.port, **options)
        self._windows.append(self.enter_context(window))
        return window

    def start(self, agreeing_to=None, **options):
        """Any other question fails the test, since nobody answers it."""
        self.window = self.open(**options)
        if agreeing_to:
            self.window.shows(rf"{agreeing_to}.*\[Y/n\]")
            self.window.type("\n")
        self.window.shows(CODE)
        self.address, port = self.window.shows(r"running at (ws://\S+:(\d+))").groups()
        self.port = int(port)
        return self

    def take_code(self):
        return re.findall(CODE, self.window.text)[-1]

    @property
    def output(self):
        return [window.text for window in self._windows]

    def pythons(self, argument):
        return [each for each in self.window.processes("python.exe") if argument in each.info["cmdline"]]

    def kill(self):
        self.window.close()


class Commands(Window):
    """Commands, double-clicked."""

    def __init__(self, computer, folder):
        super().__init__(computer, folder / "Commands.cmd")
        self._prompt = f"{computer.spelt(computer.home)}>"

    def run(self, command):
        """Type it at the prompt, and return what it printed."""
        self.until(lambda: self.text.endswith(self._prompt), "the prompt")
        earlier = self.text.count(self._prompt)
        self.type(f"{command}\n")
        self.until(lambda: self.text.count(self._prompt) > earlier, f"{command} to end")
        return self.text.split(self._prompt)[-2].removeprefix(command).strip()
