// Shows the server's dice in Dice So Nice. Nothing is rolled here, and nothing waits for the animation.
import type { Line } from "../protocol.d.ts";

const SHOWN_FACES = new Set([2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 100]);
const MOST_DICE = 12;

export async function showDice(events: Line["event"][]): Promise<void> {
  const dice = events
    .flatMap((event) => (event.kind === "test" || event.kind === "roll" ? event.dice : []))
    .filter(({ faces }) => SHOWN_FACES.has(faces))
    .slice(-MOST_DICE);
  if (!game.dice3d || !dice.length) return;

  const evaluated = { options: {}, evaluated: true };
  const terms = dice.flatMap(({ faces, value }) => [
    { ...evaluated, class: "OperatorTerm", operator: "+" },
    {
      ...evaluated,
      class: "Die",
      number: 1,
      faces,
      modifiers: [],
      results: [{ result: value, active: true }],
    },
  ]);
  const roll = Roll.fromData({
    ...evaluated,
    class: "Roll",
    dice: [],
    formula: dice.map(({ faces }) => `1d${faces}`).join(" + "),
    terms: terms.slice(1),
    total: dice.reduce((sum, { value }) => sum + value, 0),
  } as unknown as Roll.Data);
  // Every tab does this for itself, so it is not synchronised.
  await game.dice3d.showForRoll(roll, game.user, false);
}
