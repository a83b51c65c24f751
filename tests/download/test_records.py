"""Backups meet what is particular to Windows: network shares, and files that cannot move while open."""

import shutil

from tests.download.launcher import Commands
from tests.download.window import Window
from tests.download.wine import PROGRAM
from voidhelm_bridge.store.database import FILE_NAME, copy_database


def test_a_data_folder_that_was_copied_to_a_network_share_is_restored(computer, download, server, gm):
    gm.depart()
    # The server is still running, so the voyage is only in the write-ahead log.
    shutil.copytree(server.folder, computer.folder / "prefix/dosdevices/unc/nas/spiele")
    with Commands(computer, download) as prompt:
        assert prompt.run(rf"voidhelm restore \\nas\spiele\{FILE_NAME}").startswith("Restored")
        assert "under way" in prompt.run("voidhelm log")


def test_a_database_that_another_program_has_open_is_not_replaced(computer, download, server):
    data_dir = computer.local / "voidhelm"
    data_dir.mkdir()
    for copy in (data_dir / FILE_NAME, computer.home / "copy"):
        copy_database(server.store.path, copy)
    database = computer.spelt(data_dir / FILE_NAME)
    (computer.home / "hold.py").write_text(f"held = open({database!r}); input('Holding')", "utf-8")
    with Commands(computer, download) as prompt:
        with Window(
            computer, download / PROGRAM / "python.exe", computer.spelt(computer.home / "hold.py")
        ) as other:
            other.shows("Holding")
            assert prompt.run("voidhelm restore copy").startswith(f"Another program has {database} locked.")
        assert prompt.run("voidhelm restore copy").startswith("Restored")
    assert len(list(data_dir.glob("replaced-*"))) == 1
