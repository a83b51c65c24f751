/** What the generations of OpenD6 Space share. Dice are counted in pips, and a stored `score` is stale. */
import { each } from "../schema.js";

const attributes = each(["agi", "str", "mec", "kno", "per", "tec"], { base: 0, mod: 0, score: 0 });

function prepare(system, actor) {
  for (const one of Object.values(system.attributes)) one.score = Number(one.base) + Number(one.mod);
  for (const { system: skill } of actor.items.filter((item) => item.type === "skill")) {
    skill.score = Number(skill.base) + Number(skill.mod);
    skill.total = skill.score + (skill.isAdvancedSkill ? 0 : system.attributes[skill.attribute].score);
  }
}

export function openD6(undamaged) {
  const character = {
    schema: { attributes, ...each(["characterpoints", "fatepoints", "wounds"], { value: 0 }) },
    prepare,
  };
  const starship = {
    schema: {
      attributes,
      interstellar_drive: { value: 0 },
      damage: { value: undamaged },
      toughness: { score: 0 },
      crew: { value: 0 },
      crewmembers: [],
      embedded_pilot: { value: false },
    },
    prepare,
    sheet: { Condition: { Damage: "damage.value", Hyperdrive: "interstellar_drive.value" } },
  };
  return {
    title: "OpenD6 Space",
    actors: { starship, character, npc: character },
    items: { skill: { schema: { attribute: "", base: 0, mod: 0, score: 0, isAdvancedSkill: false } } },
  };
}
