/** Rogue Trader 3rd at 0.2.0. An advance is a step, so 0 is untrained, and wounds count down. */
import { each } from "../schema.js";
import {
  character,
  condition,
  PLAIN_SKILLS,
  pair,
  SHARED_SKILLS,
  SOUL,
  words,
} from "./common-dark-heresy.js";

export const IN_STEPS = {
  untrained: 0,
  field: "current",
  characteristic: ({ base, advance }) => base + 5 * advance,
  skill: (total, advance) => total + (advance ? 10 * (advance - 1) : -20),
};

const skills = {
  ...SHARED_SKILLS,
  ...PLAIN_SKILLS,
  operate: "Ag surface aeronautica voidship",
  commonLore: "Int faith fleet",
  trade: "Int cartographer voidfarer",
};
const state = each(words("isDestroyed isUnpowered isOnFire isDepressurized"), false);

export default {
  id: "rogue-trader-3rd",
  title: "Rogue Trader 3rd",
  version: "0.2.0",
  templateOnly: true,
  actors: {
    voidship: {
      schema: {
        ...each(words("hull crew morale"), pair()),
        ...each(words("crewRating maneuverability detection shields"), 0),
        armour: each(words("prow side rear"), 0),
        operator: each(words("helm weapons boarding augurs"), 0),
      },
      sheet: condition("hull.value", "crew.value", "morale.value"),
    },
    acolyte: character(skills, IN_STEPS, SOUL),
    npc: character(skills, IN_STEPS),
  },
  items: { shipComponent: { schema: state }, shipWeapon: { schema: { ...state, strength: 0, damage: 0 } } },
};
