"""One ship and her officers, as each game system stores them.

Every Warhammer ship here reads as `LEDGER`, and every Navigator as `NAVIGATOR_SKILLS`.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from tests.browser.standin.worlds import Role, User, World, actor, id_of, item, sample_world

SHIP = "Patient Ledger"
LEDGER = {
    "name": SHIP,
    "hull": 35,
    "hull_max": 35,
    "crew": 100,
    "crew_max": 100,
    "morale": 100,
    "morale_max": 100,
    "crew_rating": 40,
    "armour": 15,
    "manoeuvrability": 20,
    "void_shields": 1,
    "components": ["Warpsbane Hull", "Warp Sextant"],
    "weapons": [{"name": "Macrocannons", "strength": 3, "damage": "1d10+2"}],
}
NAVIGATOR_SKILLS = {"navigation_warp": 55, "psyniscience": 60, "awareness": 50, "willpower": 50}
SMUGGLER_SKILLS = {"astrogation": "4D+2", "repair": "3D+1", "survival": "2D", "stamina": "3D"}

GUN = {"strength": 3, "damage": "1d10+2"}
MIND = {"intelligence": 55, "perception": 50, "willpower": 50, "toughness": 30}


def pair(value, most=None):
    return {"value": value, "max": value if most is None else most}


def uuid_of(name):
    return f"Actor.{id_of(name)}"


@dataclass
class Shape:
    """`standin` is a game system of the stand-in. `paths` are where each track is stored."""

    standin: str
    system: str
    version: str
    ship: dict | None
    officers: list[dict]
    paths: dict[str, str] = field(default_factory=dict)
    named_crew: bool = True

    def world(self):
        """Where a ship cannot name its officers, they are aboard as the players' characters."""
        names = [officer["name"] for officer in self.officers]
        player = User("Player", character=names[0])
        second = User("Second Player", character=None if self.named_crew else names[-1])
        actors = deepcopy([*filter(None, [self.ship]), *self.officers])
        for each in actors:
            if each["name"] in (SHIP, names[0]):
                each["ownership"][player.id] = 3
        return World(self.standin, [User("Gamemaster", Role.GAMEMASTER), player, second], actors)

    def export(self, stamped=True):
        stamp = {"_stats": {"systemId": self.system, "systemVersion": self.version}} if stamped else {}
        return deepcopy(self.ship) | stamp


def _parts(kind, hull=None, sextant=None, broken=None):
    parts = [item("warpsbane hull", kind, hull), item("Warp Sextant (Best)", kind, sextant)]
    return parts + ([item("Runecaster", kind, broken)] if broken else [])


def _bases(values, key="base"):
    return {name: {key: value} for name, value in values.items()}


def _specialities(**advances):
    return {"specialities": _bases(advances, "advance")}


def _navigator(kind, skills, wounds, **more):
    system = {"characteristics": _bases(MIND), "skills": skills, "wounds": wounds, "fate": pair(2)}
    return actor("Navigator", kind, system | more)


def _pilot(kind, **system):
    return actor("Void-master", kind, {"characteristics": _bases({"agility": 40})} | system)


def _tracks(hull, crew, morale, **others):
    usual = {"wounds": "wounds.value", "critical": "wounds.critical", "corruption": "corruption"}
    return {"hull": hull, "crew": crew, "morale": morale, "fate": "fate.value"} | usual | others


def _lremplakowski():
    world = sample_world()
    ship, navigator, pilot = (world.actor(name) for name in (SHIP, "Navigator", "Void-master"))
    ship["items"] = [*_parts("shipComponent"), item("Macrocannons", "shipWeapon", GUN)]
    for post in ("lordCaptain", "masterChirurgeon"):
        del ship["system"]["crew"]["namedCrew"][post]
    paths = _tracks(
        "hull.integrity.value", "crew.count.value", "crew.morale.value", corruption="corruption.value"
    )
    return Shape("rogue-trader-lr", "rogue-trader", "1.2.8", ship, [navigator, pilot], paths)


def _nachofunk():
    system = {
        "hullIntegrity": pair(35),
        "crewCount": pair(100),
        "crewMorale": pair(100),
        "crewSkill": "crack",
    }
    system |= {"armour": 15, "manoeuvrability": 20, "shields": 1}
    system["namedCrew"] = {
        "masterWarp": id_of("Navigator"),
        "masterHelmsman": id_of("Void-master"),
        "bosun": "",
    }
    ship = actor(
        SHIP, "ship", system, items=[*_parts("shipComponent"), item("Macrocannons", "shipWeapon", GUN)]
    )
    skills = {
        "navigate": _specialities(warp=0, stellar=0),
        "advPer": _specialities(psyniscience=10),
        "awareness": {"advance": 0},
    }
    officers = [
        _navigator("explorer", skills, pair(0, 12)),
        _pilot("npc", skills={"pilot": _specialities(spaceCraft=10)}),
    ]
    paths = _tracks("hullIntegrity.value", "crewCount.value", "crewMorale.value")
    return Shape("rogue-trader-nf", "rogue-trader", "1.1.2", ship, officers, paths)


def _rogue_trader_3rd(new):
    bonuses = {"hullIntegrity": 3, "armour": 1, "maneuverability": 5} if new else {}
    system = {"hull": pair(35, 32 if new else 35), "crew": pair(100), "morale": pair(100), "crewRating": 40}
    system |= {"armour": {"prow": 18, "side": 14 if new else 15, "rear": 12}, "shields": 1}
    system["maneuverability"] = 15 if new else 20
    boost = {"bonuses": bonuses} if new else {}
    parts = _parts("shipComponent", boost, broken=boost | {"isUnpowered": True})
    ship = actor(SHIP, "voidship", system, items=[*parts, item("Macrocannons", "shipWeapon", GUN)])
    skills = {"navigate": _specialities(warp=1, stellar=1)} | _bases(
        {"psyniscience": 2, "awareness": 1}, "advance"
    )
    helm = {"pilot": _specialities(spaceCraft=2)} if new else {"operate": _specialities(voidship=2)}
    role = {"bio": {"shipRole": {"value": "warpGuide"}}} if new else {}
    officers = [
        _navigator("acolyte", skills, pair(12, 0 if new else 12), **role),
        _pilot("acolyte", skills=helm),
    ]
    standin, version = ("rogue-trader-rt3-new", "0.8.39") if new else ("rogue-trader-rt3", "0.2.0")
    paths = _tracks("hull.value", "crew.value", "morale.value")
    return Shape(standin, "rogue-trader-3rd", version, ship, officers, paths, named_crew=False)


def _starship(kind, **more):
    """Its components give it 3 Hull, 1 Armour, 5 Manoeuvrability and 10 of its crew's rating."""
    boost = {"modifiers": {"hullIntegrity": 3, "armour": 1, "manoeuvrability": 5, "crewRating": 10}}
    system = {"hullIntegrity": pair(35, 32), "armour": 14, "manoeuvrability": 15, "voidShields": 1}
    system["crew"] = {"population": 100, "crewRating": 30, "morale": pair(100)}
    parts = _parts("shipComponent", boost, broken=boost | {"condition": "damaged"})
    return actor(SHIP, kind, system | more, items=[*parts, item("Macrocannons", "shipWeapon", GUN)])


def _with_entries(trained, expert):
    entries = [{"name": name, "current": 7} | trained for name in ("Warp", "Stellar")]
    return {"navigation": {"entries": entries}, "psyniscience": expert, "awareness": trained}


STARSHIP_PATHS = _tracks("hullIntegrity.value", "crew.population", "crew.morale.value")


def _andruquiroga():
    trained, expert = {"trained": True}, {"trained": True, "plus10": True}
    officers = [
        _navigator("character", _with_entries(trained, expert), pair(12)),
        _pilot("character", skills={"pilot": {"entries": [{"name": "Space Craft"} | expert]}}),
    ]
    return Shape(
        "rogue-trader-aq", "rogue-trader", "1.8.1", _starship("starship"), officers, STARSHIP_PATHS, False
    )


def _wh40k_rpg():
    ship = _starship("rt-voidcraft", voidShieldsStatus={"active": 1, "exhausted": 0})
    officers = [
        _navigator("rt-character", _with_entries({"advance": 1}, {"advance": 2}), pair(12)),
        _pilot(
            "rt-npc", trainedSkills={"pilot": {"characteristic": "agility", "trained": True, "plus10": True}}
        ),
    ]
    return Shape("wh40k-rpg", "wh40k-rpg", "0.0.1-alpha.2", ship, officers, STARSHIP_PATHS, False)


def _sh4dowf0x():
    def skill(name, characteristic, **more):
        return item(name, "skill", {"characteristic": characteristic, "trained": True} | more)

    system = {"resources": {"hullIntegrity": pair(35), "morale": pair(100)}, "crew": pair(100), "armor": 15}
    system |= {"npcCrewRating": 40, "maneuverability": {"permanent": 25, "temporary": -5}, "shields": 0}
    system["roster"] = {
        "navigator": {"actorUuid": uuid_of("Navigator")},
        "helmsman": {"actorUuid": uuid_of("Void-master")},
    }
    items = [
        item("Warpsbane Hull", "essentialComponent", {"componentType": "voidShields", "shields": 1}),
        item("Warp Sextant", "supplementalComponent"),
        item("Macrocannons", "shipWeapon", {"strength": "3", "damage": "1d10+2"}),
    ]
    navigator = {"characteristics": _bases(MIND, "value"), "resources": {"wounds": pair(12), "fate": pair(2)}}
    skills = [
        skill("Navigation (Warp)", "intelligence"),
        skill("Navigation", "intelligence", specialization="Stellar"),
        skill("Psyniscience", "perception", advance10=True),
        skill("Awareness", "perception"),
    ]
    helm = skill("Pilot (Space Craft)", "agility", bonus=5)
    officers = [
        actor("Navigator", "character", navigator, items=skills),
        actor(
            "Void-master",
            "npc",
            {"characteristics": {"agility": {"value": 40, "tempModifier": 5}}},
            items=[helm],
        ),
    ]
    paths = _tracks(
        "resources.hullIntegrity.value",
        "crew.value",
        "resources.morale.value",
        wounds="resources.wounds.value",
        critical="resources.criticalDamage",
        corruption="corruption.points",
        fate="resources.fate.value",
    )
    return Shape(
        "rogue-trader-sh", "roguetrader", "0.0.6", actor(SHIP, "ship", system, items=items), officers, paths
    )


def _threetoes():
    def skill(name, characteristic, ladder):
        return item(name, "skill", {"characteristic": characteristic, "ladder": ladder})

    system = {"crew": "26,000, approx.", "hullIntegrity": pair(35), "crewPopulation": 100, "crewMorale": 100}
    system |= {"crewQuality": "crack", "armour": 15, "manoeuvrability": 20, "voidShields": 1}
    parts = _parts("ship-component", broken={"state": "destroyed"})
    ship = actor(SHIP, "starship", system, items=[*parts, item("Macrocannons", "ship-weapon-component", GUN)])
    mind = _bases({"int": 55, "per": 50, "wp": 50}, "value")
    skills = [skill(f"Navigation ({where})", "int", 1) for where in ("Warp", "Stellar")]
    skills += [skill("Psyniscience", "per", 2), skill("Awareness", "per", 1)]
    helm = skill("Pilot (Space Craft)", "ag", 2)
    officers = [
        actor(
            "Navigator",
            "explorer",
            {"characteristics": mind, "wounds": pair(12), "fate": pair(2)},
            items=skills,
        ),
        actor("Void-master", "explorer", {"characteristics": {"ag": {"value": 40}}}, items=[helm]),
    ]
    paths = _tracks("hullIntegrity.value", "crewPopulation", "crewMorale", critical="")
    return Shape("rogue-trader-tt", "rogue-trader", "0.0.0", ship, officers, paths, named_crew=False)


def _opend6(standin, system, version, damage, number=int):
    skills = [
        item("Astrogation", "skill", {"attribute": "mec", "base": number(4), "score": 0}),
        item("Space Transports Repair", "skill", {"attribute": "tec", "base": number(3), "score": 0}),
    ]
    attributes = _bases({"mec": number(10), "tec": number(7), "kno": number(6), "str": number(9)})
    points = _bases({"characterpoints": number(2), "fatepoints": number(1)}, "value")
    smuggler = actor("Smuggler", "character", {"attributes": attributes} | points, items=skills)
    copilot = actor("Co-pilot", "npc", {"attributes": _bases({"mec": 9})})
    crew = [{"uuid": uuid_of(name), "name": name, "sort": 0} for name in ("Co-pilot", "Smuggler")]
    stored = _bases({"interstellar_drive": number(2), "damage": damage}, "value") | {"crewmembers": crew}
    return Shape(standin, system, version, actor(SHIP, "starship", stored), [smuggler, copilot])


def _dark_heresy():
    skills = {"navigate": _specialities(warp=0)} | _bases({"psyniscience": 10, "awareness": 0}, "advance")
    officers = [
        _navigator("acolyte", skills, pair(0, 12)),
        actor(
            "Champion",
            "npc",
            {"characteristics": _bases({"fellowship": 45}), "skills": {"command": {"advance": 10}}},
        ),
    ]
    return Shape("dark-heresy", "dark-heresy", "4.4.0.1", None, officers)


def _vehrka():
    system = {"MEC": {"dice": 3, "pips": 1}, "TEC": {"dice": 2, "pips": 2}, "STR": {"dice": 3}}
    skills = [
        item("Astrogation", "skill", {"attribute": "MEC", "rank": 1, "rankPips": 1}),
        item("Repair", "skill", {"attribute": "TEC", "rank": 0, "rankPips": 2}),
    ]
    smuggler = actor("Smuggler", "character", system | {"characterPoints": 2, "forcePoints": 1}, items=skills)
    return Shape("starwarsd6", "starwarsd6", "1.0.0", None, [smuggler])


def _worldbuilding():
    """As its users leave it: most numbers are text, and the ship is one more character."""

    def attributes(**values):
        return {key: {"value": str(value), "label": key, "dtype": "String"} for key, value in values.items()}

    resources = {
        key: pair(value) | {"min": 0, "dtype": "Resource"} for key, value in (("hull", 35), ("morale", 100))
    }
    stats = attributes(souls=100, crew_rating=40, armor=15, handling="+20")
    ship = actor(SHIP, "character", {"attributes": resources | stats}, items=_parts("item"))
    skills = attributes(navigation_stellar=50, pilot=50, **NAVIGATOR_SKILLS)
    navigator = actor("Navigator", "character", {"health": pair(12), "attributes": {"skills": skills}})
    return Shape("worldbuilding", "worldbuilding", "0.8.2", ship, [navigator])


WARHAMMER = {
    "LR": _lremplakowski(),
    "NF": _nachofunk(),
    "RT3": _rogue_trader_3rd(new=False),
    "RT3-new": _rogue_trader_3rd(new=True),
    "WH": _wh40k_rpg(),
    "AQ": _andruquiroga(),
    "SH": _sh4dowf0x(),
    "TT": _threetoes(),
}
OPEND6 = {
    "OD1": _opend6("od6s-1", "od6s", "1.2.0", "", number=str),
    "OD2": _opend6("od6s-2", "od6s", "2.7.4", "OD6S.NO_DAMAGE"),
    "OD3": _opend6("od6s-3", "nonex-ist-od6s", "3.0.0", "NONEX_IST_OD6S.NO_DAMAGE"),
}
DARK_HERESY, VEHRKA, WORLDBUILDING = _dark_heresy(), _vehrka(), _worldbuilding()
