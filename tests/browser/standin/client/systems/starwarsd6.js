/** vehrka's Star Wars D6, which has no ships, and keeps dice and pips apart. */
import { each, integer } from "../schema.js";

const pips = integer({ min: 0, max: 2 });
const attributes = each(["DEX", "KNO", "MEC", "PER", "STR", "TEC"], {
  dice: integer({ initial: 2, min: 1 }),
  pips,
});

export default {
  id: "starwarsd6",
  title: "Star Wars D6",
  version: "1.0.0",
  actors: {
    character: {
      schema: { ...attributes, ...each(["characterPoints", "forcePoints"], integer({ min: 0 })) },
    },
    npc: { schema: attributes },
  },
  items: { skill: { schema: { attribute: "DEX", rank: integer({ min: 0 }), rankPips: pips } } },
};
