/**
 * The data shapes of LRemplakowski's Rogue Trader system, cut down to what a voyage can touch.
 *
 * A system's file exports its `id`, `title` and `version`, and its `actors` and `items` by type. A type has
 * a `schema` (see schema.js), and may have `prepare(system, document)`, which adds derived data in place,
 * and a `sheet` of labelled paths in groups. `templateOnly: true` marks a system with no data models.
 */
import { host } from "../host.js";
import { actorReference, choice, each, integer } from "../schema.js";

const words = (text) => text.trim().split(/\s+/);
const count = (initial = 0) => integer({ initial, min: 0 });
const track = (max = 0) => ({ value: count(), max: count(max) });

const POSTS = words(`
  lordCaptain firstOfficer enginseerPrime highFactotum masterArms masterHelmsman masterOrdnance masterEtherics
  masterChirurgeon masterWhispers masterTelepathica masterWarp confessor drivesmaster congregator bosun
  infernus twistcatcher voxmaster purser cartographer steward`);
const ESSENTIALS = words(
  "voidEngine warpEngine gellarField voidShield bridge lifeSupport crewQuarters augurArray",
);
const HULLS = words("transport raider frigate lightCruiser cruiser battlecruiser grandCruiser battleship");

const SKILLS_BY_CHARACTERISTIC = {
  weaponSkill: [],
  ballisticSkill: [],
  strength: words("climb intimidate swim"),
  toughness: words("carouse"),
  agility: words("acrobatics concealment dodge pilot_flyers pilot_personal pilot_spacecraft security"),
  intelligence: words(`
    chemUse commonLore_ecclesiarchy commonLore_imperialCreed commonLore_imperialNavy commonLore_navisNobilite
    evaluate forbiddenLore_daemonology forbiddenLore_navigators forbiddenLore_theWarp forbiddenLore_xenos
    literacy logic medicae navigate_stellar navigate_surface navigate_warp scholasticLore_astromancy
    scholasticLore_imperialCreed scholasticLore_legend scholasticLore_occult survival techUse
    trade_astrographer trade_shipwright trade_soothsayer trade_voidfarer`),
  perception: words("awareness psyniscience scrutiny search"),
  willpower: words("interrogation invocation"),
  fellowship: words("barter blather charm command commerce deceive inquiry"),
};
const SKILL_ADVANCES = { untrained: -20, trained: 0, expert: 10, veteran: 20 };
const CHARACTERISTIC_ADVANCES = {
  none: 0,
  simple: 5,
  intermediate: 10,
  trained: 15,
  proficient: 20,
  expert: 25,
};

function prepareShip(system, actor) {
  for (const [post, berth] of Object.entries(system.crew.namedCrew)) {
    berth.name = berth.actor?.name ?? post;
    berth.characteristics = berth.actor?.system.characteristics ?? {};
  }
  const { components } = system;
  components.weapons = actor.items.filter((item) => item.type === "shipWeapon");
  components.supplemental = [];
  for (const item of actor.items.filter((item) => item.type === "shipComponent")) {
    const slot = components.essential[item.system.class];
    if (slot && !slot.item) Object.assign(slot, { uuid: item.uuid, item });
    else components.supplemental.push(item);
  }
}

function prepareCharacter(system, actor) {
  const modifiers = actor.items.contents.flatMap((item) => item.system.modifiers?.skill ?? []);
  const bonusesAddToValue = host.data.settings["rogue-trader.skillModifiersAddValue"];
  for (const [name, skills] of Object.entries(SKILLS_BY_CHARACTERISTIC)) {
    const characteristic = system.characteristics[name];
    const bonusAt = (value) => Math.floor(value / 10) + characteristic.unnatural.base;
    const rested = characteristic.base + CHARACTERISTIC_ADVANCES[characteristic.advance];
    characteristic.value = system.fatigue.value > bonusAt(rested) ? Math.ceil(rested / 2) : rested;
    characteristic.bonus = bonusAt(characteristic.value);
    characteristic.unnatural.value = characteristic.unnatural.base;
    for (const key of skills) {
      const skill = system.skills[key];
      const bonus = modifiers.reduce((sum, one) => sum + (one.propertyKey === key ? one.rollBonus : 0), 0);
      skill.characteristic = name;
      skill.value = characteristic.value + SKILL_ADVANCES[skill.advance] + (bonusesAddToValue ? bonus : 0);
      skill.itemBonus = { rollBonus: bonusesAddToValue ? 0 : bonus };
    }
  }
}

const ship = {
  schema: {
    bio: { notes: "", complications: "", pastHistory: "" },
    hull: { class: choice(HULLS), name: "", integrity: track() },
    crew: {
      count: track(100),
      morale: track(100),
      skill: choice(words("incompetent competent crack veteran elite"), "competent"),
      namedCrew: each(POSTS, { actor: actorReference() }),
    },
    engineering: each(words("speed maneuverability detection turretRating shields armour"), count()),
    components: { essential: each(ESSENTIALS, { uuid: null }) },
  },
  prepare: prepareShip,
  sheet: {
    Condition: {
      Hull: "hull.integrity.value",
      Crew: "crew.count.value",
      Morale: "crew.morale.value",
      "Hull maximum": "hull.integrity.max",
      "Crew maximum": "crew.count.max",
      "Morale maximum": "crew.morale.max",
    },
    Engineering: {
      Armour: "engineering.armour",
      Manoeuvrability: "engineering.maneuverability",
      Detection: "engineering.detection",
      "Void shields": "engineering.shields",
      "Crew rating": "crew.skill",
    },
    Officers: {
      Captain: "crew.namedCrew.lordCaptain.actor",
      Navigator: "crew.namedCrew.masterWarp.actor",
      Helm: "crew.namedCrew.masterHelmsman.actor",
      Chirurgeon: "crew.namedCrew.masterChirurgeon.actor",
      Confessor: "crew.namedCrew.confessor.actor",
    },
  },
};

const character = {
  schema: {
    bio: { notes: "" },
    characteristics: each(Object.keys(SKILLS_BY_CHARACTERISTIC), {
      base: count(),
      advance: choice(Object.keys(CHARACTERISTIC_ADVANCES)),
      unnatural: { base: count() },
    }),
    skills: each(Object.values(SKILLS_BY_CHARACTERISTIC).flat(), {
      advance: choice(Object.keys(SKILL_ADVANCES)),
    }),
    wounds: { ...track(), critical: count() },
    fatigue: track(),
    fate: track(),
    insanity: { value: count() },
    corruption: { value: count() },
  },
  prepare: prepareCharacter,
  sheet: {
    Condition: {
      Wounds: "wounds.value",
      Fate: "fate.value",
      Fatigue: "fatigue.value",
      Insanity: "insanity.value",
      Corruption: "corruption.value",
    },
    Characteristics: {
      "Ballistic Skill": "characteristics.ballisticSkill.base",
      Agility: "characteristics.agility.base",
      Intelligence: "characteristics.intelligence.base",
      Perception: "characteristics.perception.base",
      Willpower: "characteristics.willpower.base",
      Fellowship: "characteristics.fellowship.base",
    },
    Skills: {
      "Navigation (Warp)": "skills.navigate_warp.value",
      "Navigation (Stellar)": "skills.navigate_stellar.value",
      "Pilot (Space Craft)": "skills.pilot_spacecraft.value",
      Psyniscience: "skills.psyniscience.value",
      Awareness: "skills.awareness.value",
      Medicae: "skills.medicae.value",
      Charm: "skills.charm.value",
      Command: "skills.command.value",
    },
  },
};

const fitting = { description: "", power: count(), space: count(), shipPoints: count() };

export default {
  id: "rogue-trader",
  title: "Rogue Trader",
  version: "1.2.8",
  actors: { ship, explorer: character, npc: character },
  items: {
    shipComponent: { schema: { ...fitting, class: choice([...ESSENTIALS, "supplemental"]) } },
    shipWeapon: {
      schema: {
        ...fitting,
        class: choice(words("macro lance torpedo hangar")),
        strength: integer({ initial: 1, min: 1 }),
        damage: "1d10",
        critRating: count(),
        range: count(),
        side: choice(words("prow dorsal keel port starboard")),
      },
    },
    trait: { schema: { description: "", modifiers: { skill: [], characteristic: [] } } },
  },
};
