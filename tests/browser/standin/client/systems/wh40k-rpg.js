/** The system for all the Warhammer lines. It adds modifiers in place, so prepared and stored data differ. */
import { integer } from "../schema.js";
import parent, {
  character,
  modifiersOf,
  prepareCharacteristics,
  starship,
  vitals,
} from "./rogue-trader-aq.js";

const voidcraft = {
  ...starship,
  schema: { ...starship.schema, voidShieldsStatus: { active: 0, exhausted: 0 } },
  prepare(system, actor) {
    const modifiers = modifiersOf(actor);
    for (const key of ["manoeuvrability", "armour", "voidShields"]) system[key] += modifiers[key];
    system.crew.crewRating += modifiers.crewRating;
    for (const [track, bonus] of [
      [system.hullIntegrity, modifiers.hullIntegrity],
      [system.crew.morale, modifiers.morale],
    ]) {
      track.max += bonus;
      track.value = Math.min(track.value, track.max);
    }
  },
};
const player = character({ advance: integer({ min: 0, max: 4 }) }, (line) => line.advance ?? 0);
const npc = { schema: { ...vitals, trainedSkills: {} }, prepare: prepareCharacteristics };

export default {
  id: "wh40k-rpg",
  title: "Warhammer 40,000 RPG",
  version: "0.0.1-alpha.2",
  actors: { "rt-voidcraft": voidcraft, "rt-character": player, "bc-character": player, "rt-npc": npc },
  items: parent.items,
};
