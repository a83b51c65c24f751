/** AndruQuiroga's Rogue Trader. A skill's stored `current` is stale, and modifiers are totalled apart. */
import { choice, each, integer } from "../schema.js";
import { CHARACTERISTICS, condition, words } from "./common-dark-heresy.js";

const count = (initial = 0) => integer({ initial, min: 0 });
const track = (initial = 0) => ({ value: count(initial), max: count(initial) });
const MODIFIERS = words("manoeuvrability armour hullIntegrity voidShields morale crewRating");
const SKILLS = {
  perception: words("awareness psyniscience scrutiny"),
  fellowship: words("charm command deceive"),
  intelligence: words("medicae techUse navigation commonLore forbiddenLore scholasticLore trade"),
  agility: words("pilot"),
};

export function modifiersOf(actor) {
  const working = actor.items.filter(
    ({ type, system }) => type === "shipComponent" && system.condition === "functional",
  );
  const sum = (key) => working.reduce((total, item) => total + item.system.modifiers[key], 0);
  return Object.fromEntries(MODIFIERS.map((key) => [key, sum(key)]));
}

export const vitals = {
  characteristics: each(CHARACTERISTICS, { base: count(), advance: count() }),
  wounds: { ...track(), critical: count() },
  fate: track(),
};

export function prepareCharacteristics(system) {
  for (const one of Object.values(system.characteristics)) one.total = one.base + 5 * one.advance;
}

/** `training` is what a skill stores besides its flags, and `rankOf` reads a skill's rank from 0 to 4. */
export function character(training, rankOf) {
  const skill = { ...each(words("trained plus10 plus20"), false), ...training, current: 0, entries: [] };
  return {
    schema: { ...vitals, skills: each(Object.values(SKILLS).flat(), skill), corruption: count() },
    prepare(system) {
      prepareCharacteristics(system);
      for (const [name, keys] of Object.entries(SKILLS)) {
        const { total } = system.characteristics[name];
        for (const line of keys.flatMap((key) => [system.skills[key], ...system.skills[key].entries])) {
          const rank = rankOf(line);
          line.current = rank ? total + 10 * (rank - 1) : Math.floor(total / 2);
        }
      }
    },
    sheet: { Condition: { Wounds: "wounds.value", Fate: "fate.value", Corruption: "corruption" } },
  };
}

export const starship = {
  schema: {
    hullIntegrity: track(),
    crew: {
      population: count(100),
      crewRating: integer({ initial: 30, min: 0, max: 100 }),
      morale: track(100),
    },
    manoeuvrability: integer(),
    armour: count(),
    voidShields: count(),
  },
  prepare(system, actor) {
    system.componentModifiers = modifiersOf(actor);
  },
  sheet: condition("hullIntegrity.value", "crew.population", "crew.morale.value"),
};

const acolyte = character({}, (line) => (line.plus20 ? 3 : line.plus10 ? 2 : Number(Boolean(line.trained))));

export default {
  id: "rogue-trader",
  title: "Rogue Trader",
  version: "1.8.1",
  actors: { starship, acolyte, character: acolyte, npc: acolyte },
  items: {
    shipComponent: {
      schema: {
        condition: choice(words("functional damaged unpowered destroyed")),
        modifiers: each(MODIFIERS, integer()),
      },
    },
    shipWeapon: { schema: { strength: count(1), damage: "1d10" } },
  },
};
