/** ThreeToes' Rogue Trader. Crew and morale are bare percentages, and `crew` is a line of text. */
import { choice, each, integer } from "../schema.js";
import { condition, words } from "./common-dark-heresy.js";

const count = () => integer({ min: 0 });
const track = { value: count(), max: count() };
const percentage = integer({ initial: 100, min: 0, max: 100 });
const state = choice(words("intact unpowered damaged destroyed"));
const character = {
  schema: {
    characteristics: each(words("ws bs s t ag int per wp fel"), { value: integer({ initial: 25 }) }),
    wounds: track,
    fate: track,
    corruption: count(),
  },
};

export default {
  id: "rogue-trader",
  title: "Rogue Trader",
  version: "0.0.0",
  actors: {
    starship: {
      schema: {
        crew: "",
        hullIntegrity: track,
        crewPopulation: percentage,
        crewMorale: percentage,
        crewQuality: choice(words("incompetent competent crack veteran"), "competent"),
        manoeuvrability: integer(),
        armour: count(),
        voidShields: count(),
      },
      sheet: condition("hullIntegrity.value", "crewPopulation", "crewMorale"),
    },
    explorer: character,
    npc: character,
  },
  items: {
    "ship-component": { schema: { state } },
    "ship-weapon-component": { schema: { state, strength: count(), damage: "" } },
    skill: { schema: { characteristic: "int", ladder: integer({ initial: 1, min: 1, max: 3 }) } },
  },
};
