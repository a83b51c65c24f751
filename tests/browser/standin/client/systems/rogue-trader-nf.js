/** nachofunk's Rogue Trader. Nothing is validated, and several skills hide in groups of advanced ones. */
import { each } from "../schema.js";
import { character, condition, IN_POINTS, pair, SHARED_SKILLS, SOUL, words } from "./common-dark-heresy.js";

const skills = {
  ...SHARED_SKILLS,
  advInt: "Int medicae literacy",
  advPer: "Per psyniscience",
  advFel: "Fel blather charm",
  pilot: "Ag personal flyers spaceCraft",
};
const rules = {
  ...IN_POINTS,
  skill: (total, advance) => (advance === -20 ? Math.floor(total / 2) : total + advance),
};

const ship = {
  schema: {
    ...each(words("hullIntegrity crewCount crewMorale"), pair()),
    ...each(words("speed manoeuvrability detection armour shields"), 0),
    crewSkill: "",
    namedCrew: each(words("lordCaptain masterHelmsman masterChirurgeon masterWarp confessor bosun"), ""),
  },
  sheet: condition("hullIntegrity.value", "crewCount.value", "crewMorale.value"),
};

export default {
  id: "rogue-trader",
  title: "Rogue Trader",
  version: "1.1.2",
  templateOnly: true,
  actors: { ship, explorer: character(skills, rules, SOUL), npc: character(skills, rules) },
  items: {
    shipComponent: { schema: { class: "" } },
    shipWeapon: { schema: { class: "", strength: 0, damage: "" } },
  },
};
