/** The characters of the systems that descend from Dark Heresy's, which nest specialities in their skills. */
import { each } from "../schema.js";

export const words = (text) => text.trim().split(/\s+/);
export const pair = (value = 0, max = value) => ({ value, max });
export const CHARACTERISTICS = words(`
  weaponSkill ballisticSkill strength toughness agility intelligence perception willpower fellowship`);

const LONG_NAMES = { Ag: "agility", Int: "intelligence", Per: "perception", Fel: "fellowship" };

/** Each skill's characteristic, then its specialities. */
export const SHARED_SKILLS = {
  awareness: "Per",
  command: "Fel",
  deceive: "Fel",
  scrutiny: "Per",
  techUse: "Int",
  navigate: "Int surface stellar warp",
  commonLore: "Int ecclesiarchy imperium",
  forbiddenLore: "Int daemonology xenos",
  scholasticLore: "Int occult legend",
  trade: "Int astrographer voidfarer",
};
export const PLAIN_SKILLS = { charm: "Fel", medicae: "Int", psyniscience: "Per" };

/** `rules` has the `untrained` advance, the `field` that a total goes in, and the sums for each total. */
export function character(skills, rules, extras = {}) {
  const skill = (text) => {
    const [short, ...specialities] = words(text);
    return {
      characteristics: [short],
      advance: rules.untrained,
      isSpecialist: specialities.length > 0,
      specialities: each(specialities, { advance: rules.untrained }),
    };
  };
  return {
    schema: {
      characteristics: each(CHARACTERISTICS, { base: 0, advance: 0, unnatural: 0 }),
      skills: Object.fromEntries(Object.entries(skills).map(([key, text]) => [key, skill(text)])),
      wounds: { ...pair(), critical: 0 },
      fatigue: pair(),
      fate: pair(),
      ...extras,
    },
    prepare(system, actor) {
      for (const one of Object.values(system.characteristics)) one.total = rules.characteristic(one);
      for (const one of Object.values(system.skills)) {
        const { total } = system.characteristics[LONG_NAMES[one.characteristics[0]]];
        for (const line of [one, ...Object.values(one.specialities)]) {
          line[rules.field] = rules.skill(total, Number(line.advance));
        }
      }
      rules.finish?.(system, actor);
    },
    sheet: { Condition: { Wounds: "wounds.value", Critical: "wounds.critical", Fate: "fate.value" } },
  };
}

export const IN_POINTS = {
  untrained: -20,
  field: "total",
  characteristic: ({ base, advance }) => base + advance,
  skill: (total, advance) => total + advance,
};
export const SOUL = { insanity: 0, corruption: 0 };

export const condition = (hull, crew, morale) => ({ Condition: { Hull: hull, Crew: crew, Morale: morale } });
