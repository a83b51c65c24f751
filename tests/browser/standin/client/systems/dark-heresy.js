/** Vendare's Dark Heresy 2nd Edition, which has no ships. */
import { character, IN_POINTS, PLAIN_SKILLS, SHARED_SKILLS, SOUL } from "./common-dark-heresy.js";

const skills = { ...SHARED_SKILLS, ...PLAIN_SKILLS, operate: "Ag surface aeronautica voidship" };

export default {
  id: "dark-heresy",
  title: "Dark Heresy 2nd Edition",
  version: "4.4.0.1",
  templateOnly: true,
  actors: { acolyte: character(skills, IN_POINTS, SOUL), npc: character(skills, IN_POINTS) },
};
