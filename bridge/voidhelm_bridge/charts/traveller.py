"""Reads a sector from Traveller Map: its worlds in tab-delimited text, and its routes in XML."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from voidhelm_rules.inputs import excerpt
from voidhelm_rules.spelling import fold

from .survey import Hex, Site, Survey, middle_of, refuse, row_number

COLUMNS, ROWS = 32, 40
PORTS = ("A", "B", "C")
"""The classes of starport that can repair a ship."""
SHORT_HEADINGS = {"z": "zone", "b": "bases", "a": "allegiance"}
DESCRIBED = {"uwp": "UWP", "remarks": "Remarks", "bases": "Bases", "zone": "Zone", "allegiance": "Allegiance"}
OFFSETS = ("StartOffsetX", "StartOffsetY", "EndOffsetX", "EndOffsetY")


def is_sector(text: str) -> bool:
    """Raises `BadInput` for one in the fixed-width format, which would pass for a list of names."""
    rows = _rows(text[:100_000])
    if rows and re.match(r"Hex +Name +UWP", rows[0][1][0]):
        refuse("", "is a Traveller sector in columns; download it again as tab-delimited")
    return bool(rows) and "hex" in map(fold, rows[0][1])


def read_metadata(content: bytes) -> Element:
    """Raises `BadInput`."""
    try:
        root: Element = ElementTree.fromstring(content)
    except DefusedXmlException:
        refuse("", "declares XML entities, which a Traveller sector has no use for")
    except (ParseError, LookupError, ValueError) as error:
        refuse("", f"is not valid XML: {error}")
    if root.tag != "Sector":
        refuse("", f"is not a Traveller sector’s XML: it holds <{excerpt(root.tag)}>, not <Sector>")
    return root


def read_worlds(text: str, metadata: Element | None) -> Survey:
    """Raises `BadInput`."""
    about = Element("Sector") if metadata is None else metadata
    survey = Survey(name=about.findtext("Name", "").strip())
    subsectors = {each.get("Index"): (each.text or "").strip() for each in about.iter("Subsector")}
    (_, typed), *rows = _rows(text)
    headings = [SHORT_HEADINGS.get(fold(heading), fold(heading)) for heading in typed]
    taken: set[Hex] = set()
    for number, cells in rows:
        world, row = dict(zip(headings, cells, strict=False)), row_number(number)
        label = world.get("hex", "")
        if (at := _hex(label)) is None or not _is_inside(at):
            refuse(row, f"Hex: “{excerpt(label)}” should be four digits, from 0101 to {COLUMNS}{ROWS}")
        name = world.get("name") or label.zfill(4)
        if at in taken:
            survey.leave_out("same_hex", row=row, name=excerpt(name), hex=label)
            continue
        taken.add(at)
        letter = "ABCDEFGHIJKLMNOP"[(at[0] - 1) // 8 + (at[1] - 1) // 10 * 4]
        site = Site(row, name, *middle_of(at), hex=at, region=subsectors.get(letter) or letter)
        site.port = world.get("uwp", "").upper().startswith(PORTS)
        site.text = "\n".join(f"{title}: {world[key]}" for key, title in DESCRIBED.items() if world.get(key))
        survey.add(site)
    if metadata is None:
        survey.remark("no_xml")
    return survey


def add_routes(survey: Survey, metadata: Element) -> None:
    """Raises `BadInput`."""
    worlds = {site.hex: index for index, site in enumerate(survey.sites)}
    joined: set[frozenset[Hex]] = set()
    for number, route in enumerate(metadata.iter("Route"), 1):
        labels = {"start": route.get("Start", "").strip(), "end": route.get("End", "").strip()}
        start, end = map(_hex, labels.values())
        if start is None or end is None:
            side = "start" if start is None else "end"
            refuse(f"route {number}", f"{side.title()}: “{excerpt(labels[side])}” should be four digits")
        if any(route.get(key, "").strip("0 +-") for key in OFFSETS) or not all(map(_is_inside, (start, end))):
            survey.leave_out("outside", **labels)
        elif start not in worlds or end not in worlds:
            survey.leave_out("no_world", **labels)
        elif start == end or frozenset((start, end)) in joined:
            survey.leave_out("same_route", **labels)
        else:
            joined.add(frozenset((start, end)))
            survey.join(worlds[start], worlds[end])


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The format has no quoting."""
    return [
        (number, [cell.strip() for cell in line.split("\t")])
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)
        if line.strip() and not line.startswith("#")
    ]


def _hex(label: str) -> Hex | None:
    """A spreadsheet drops the first zero of 0101."""
    return divmod(int(label), 100) if re.fullmatch(r"[0-9]{3,4}", label) else None


def _is_inside(at: Hex) -> bool:
    return 1 <= at[0] <= COLUMNS and 1 <= at[1] <= ROWS
