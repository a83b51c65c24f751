// Moves the world's clock once. Foundry's `advance` adds to the time and a repeat would add again, so it is
// called only while the clock still shows `start`.
import type { AdvanceClock } from "../protocol.d.ts";
import type { Outcome } from "./sheet.ts";

const MOVES_KEPT = 20;

export async function advanceClock(id: string, { start, seconds }: AdvanceClock): Promise<Outcome> {
  const moves = game.settings.get("voidhelm", "clockMoves");
  if (moves.includes(id)) return { outcome: "done" };
  if (game.time.worldTime === start) await game.time.advance(seconds);
  else if (game.time.worldTime !== start + seconds) return { outcome: "moved" };
  await game.settings.set("voidhelm", "clockMoves", [...moves, id].slice(-MOVES_KEPT));
  return { outcome: "done" };
}
