/** Simple Worldbuilding: one type of actor, whose attributes the users make up. */
const resource = (value) => ({ value, min: 0, max: value });

export default {
  id: "worldbuilding",
  title: "Simple Worldbuilding",
  version: "0.8.2",
  templateOnly: true,
  actors: {
    character: {
      schema: { biography: "", health: resource(10), power: resource(5), attributes: {}, groups: {} },
      sheet: { Resources: { Health: "health.value", Power: "power.value" } },
    },
  },
  items: { item: { schema: { description: "", quantity: 1, weight: 0, attributes: {}, groups: {} } } },
};
