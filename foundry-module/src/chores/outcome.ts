// What became of a chore, for the server.
import type { Ack } from "../protocol.d.ts";
import { word } from "../words.ts";

export type Outcome = Omit<Ack, "type" | "id" | "revision">;

export const refused = (reason: string): Outcome => ({ outcome: "refused", reason: reason.slice(0, 500) });

/** A create or update that another module vetoes gives nothing back. Throwing has it tried again. */
export function doneUnlessVetoed(result: unknown): Outcome {
  if (!result) throw new Error(word("write.card_vetoed"));
  return { outcome: "done" };
}
