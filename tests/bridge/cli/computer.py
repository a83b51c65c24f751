"""Foundry's folders, as a GM's computer has them."""

import io
import json
from zipfile import ZipFile

from voidhelm_bridge.install.installation import Installation


def foundry_at(folder):
    (folder / "Data/modules").mkdir(parents=True)
    return folder


def portable_at(folder):
    (folder / "App").mkdir(parents=True)
    return foundry_at(folder)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def unzipped(archive):
    with ZipFile(io.BytesIO(archive)) as opened:
        return {name.removeprefix("voidhelm/"): opened.read(name) for name in opened.namelist()}


def install_an_old_one(folder, *also_listed, version="0.0.1"):
    manifest = json.dumps({"id": "voidhelm", "version": version}).encode()
    files = {"module.json": manifest, "templates/retired.hbs": b"old"}
    Installation(folder.parents[2]).install(
        files | {"files.json": json.dumps([*files, *also_listed]).encode()}
    )
    return contents(folder)
