/** sh4dowf0x's Rogue Trader. Skills are items, and no total is stored or prepared. */
import { each } from "../schema.js";
import { CHARACTERISTICS, condition, pair, words } from "./common-dark-heresy.js";

const characteristics = each(CHARACTERISTICS, { value: 0, tempModifier: 0 });
const resources = { wounds: pair(), criticalDamage: 0, fatigue: 0 };
const component = { schema: { componentType: "", shields: 0 } };

export default {
  id: "roguetrader",
  title: "Rogue Trader",
  version: "0.0.6",
  templateOnly: true,
  // Without this option, its `Actor#_onUpdate` answers a rise in Corruption with mutations.
  updateOptions: ["roguetraderSkipCorruptionAutomation"],
  actors: {
    ship: {
      schema: {
        ...each(words("speed maneuverability detection"), { permanent: 0, temporary: 0 }),
        ...each(words("shields armor"), 0),
        crew: pair(100),
        controlMode: "player",
        npcCrewRating: 30,
        resources: { hullIntegrity: pair(), morale: pair() },
        roster: each(words("captain helmsman navigator astropath masterGunner"), { actorUuid: "" }),
      },
      sheet: condition("resources.hullIntegrity.value", "crew.value", "resources.morale.value"),
    },
    character: {
      schema: { characteristics, resources: { ...resources, fate: pair() }, corruption: { points: 0 } },
    },
    npc: { schema: { characteristics, resources } },
  },
  items: {
    essentialComponent: component,
    supplementalComponent: component,
    shipWeapon: { schema: { weaponClass: "macrobattery", strength: "", damage: "" } },
    skill: {
      schema: {
        characteristic: "intelligence",
        ...each(words("basic trained advance10 advance20"), false),
        bonus: 0,
        specialization: "",
      },
    },
  },
};
