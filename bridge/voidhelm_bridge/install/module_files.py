"""The built Foundry module that ships inside this package."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from voidhelm_rules.errors import VoidhelmError

MODULE_ID = "voidhelm"
MANIFEST = "module.json"
INVENTORY = "files.json"
ARCHIVE = "voidhelm.zip"
BUILT = Path(__file__).parent.parent / "built_module"

Files = Mapping[str, bytes]


class NotBuilt(VoidhelmError):
    def __init__(self) -> None:
        super().__init__("The Foundry module has not been built. In a checkout, scripts/start builds it.")


def shipped() -> Files:
    """Each file by its path in the module. Raises `NotBuilt`, which only a checkout can."""
    try:
        names = [*json.loads((BUILT / INVENTORY).read_bytes()), INVENTORY]
        return {name: (BUILT / name).read_bytes() for name in names}
    except FileNotFoundError:
        raise NotBuilt from None


def published_at(folder_url: str) -> Files:
    """The module, with a manifest that tells Foundry where to download it and look for updates."""
    files = shipped()
    addresses = {"manifest": f"{folder_url}/{MANIFEST}", "download": f"{folder_url}/{ARCHIVE}"}
    return {**files, MANIFEST: json.dumps(json.loads(files[MANIFEST]) | addresses, indent=2).encode()}


def zipped(files: Files) -> bytes:
    """Everything is inside one folder, so that unpacking it in `Data/modules` installs it."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(f"{MODULE_ID}/{name}")
            # By default only whoever unpacks it could read it, and Foundry may run as another user.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
