"""Builds the release in a scratch folder, and puts it in dist/ only when all of it is sound."""

import json
import shutil
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from voidhelm_bridge.install.module_files import INVENTORY, zipped

from .download import write_download
from .tools import DIST, ROOT, CannotBuild, uv


def build(scratch: Path) -> list[Path]:
    uv("build", "--wheel", "--out-dir", scratch, ROOT)
    (wheel,) = scratch.glob("*.whl")
    version = wheel.name.split("-")[1]
    module, download = (scratch / f"voidhelm-{version}-{kind}.zip" for kind in ("module", "windows"))
    module.write_bytes(_module_in(wheel))
    write_download(download, wheel, version, scratch)
    return [wheel, module, download]


def _module_in(wheel: Path) -> bytes:
    built = zipfile.Path(wheel, "voidhelm_bridge/built_module/")
    names = [*json.loads((built / INVENTORY).read_bytes()), INVENTORY]
    return zipped({name: (built / name).read_bytes() for name in names})


if __name__ == "__main__":
    with TemporaryDirectory(prefix="voidhelm-release-") as folder:
        try:
            files = build(Path(folder))
        except CannotBuild as error:
            sys.exit(f"{error}\nNothing in dist/ was changed.")
        DIST.mkdir(exist_ok=True)
        for file in files:
            shutil.copyfile(file, DIST / file.name)
            print(f"dist/{file.name}: {file.stat().st_size / 1e6:.1f} MB")
