// Moves a ship's token on the scene that the chart is tied to. It goes to a fixed point, so twice is safe.
import { cornerFor, sceneOf } from "../chart/scene.ts";
import type { MoveToken } from "../protocol.d.ts";
import { pause } from "../waiting.ts";
import type { Outcome } from "./outcome.ts";

// A region can pause a move for as long as it likes, and cards and sheets are waiting behind this chore.
const PATIENCE_MS = 1000;
const GLIDE = {
  constrainOptions: { ignoreWalls: true, ignoreCost: true },
  autoRotate: false,
  showRuler: false,
};

/** A token that is not linked has an actor of its own, but stands for the ship that it was made from. */
function tokenOf({ tokens }: Scene, { ship, name }: MoveToken): TokenDocument | undefined {
  if (name) return tokens.getName(name);
  return (
    tokens.find((token) => token.actor?.uuid === ship) ??
    tokens.find((token) => `Actor.${token.actorId}` === ship)
  );
}

/** It never throws, so it is never tried again: the ship's next move puts the token right. */
export async function moveToken(task: MoveToken): Promise<Outcome> {
  const scene = sceneOf(task.scene);
  const token = scene && tokenOf(scene, task);
  if (!token) return { outcome: "missing" };
  const corner = cornerFor(scene, token, task.across, task.down);
  const isThere = () => token._source.x === corner.x && token._source.y === corner.y;
  if (!isThere()) {
    const moved = token
      .move(corner, GLIDE)
      .catch((error) => console.warn("Voidhelm: a token did not move.", error));
    await Promise.race([moved, pause(PATIENCE_MS)]);
  }
  return { outcome: isThere() ? "done" : "refused" };
}
