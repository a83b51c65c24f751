/** Later Rogue Trader 3rd. Components' bonuses are totalled apart, and maximum wounds are never stored. */
import { each } from "../schema.js";
import { character, PLAIN_SKILLS, SHARED_SKILLS, SOUL, words } from "./common-dark-heresy.js";
import old, { IN_STEPS } from "./rogue-trader-rt3.js";

const BONUSES = words("maneuverability detection hullIntegrity morale armour");
const skills = { ...SHARED_SKILLS, ...PLAIN_SKILLS, pilot: "Ag personal flyers spaceCraft" };
const rules = {
  ...IN_STEPS,
  finish(system) {
    // Not the system's own sum, but like it one that is made only in preparation.
    system.wounds.max = 2 * Math.floor(system.characteristics.toughness.total / 10) + 6;
  },
};

function prepare(system, actor) {
  const working = actor.items.filter(
    ({ type, system: part }) => type === "shipComponent" && !part.isDestroyed && !part.isUnpowered,
  );
  const sum = (key) => working.reduce((total, item) => total + (item.system.bonuses[key] || 0), 0);
  system.componentBonuses = Object.fromEntries(BONUSES.map((key) => [key, sum(key)]));
}

export default {
  ...old,
  version: "0.8.39",
  actors: {
    voidship: { ...old.actors.voidship, prepare },
    acolyte: character(skills, rules, { ...SOUL, bio: { shipRole: { value: "" } } }),
    npc: character(skills, rules),
  },
  items: {
    ...old.items,
    shipComponent: { schema: { ...old.items.shipComponent.schema, bonuses: each(BONUSES, 0) } },
  },
};
