import { pause } from "../waiting.ts";
import type { Scratch } from "./scratch.ts";

/** "noted" is behaviour that the module copes with either way. "person" has to be checked by hand. */
export type Finding = [verdict: "ok" | "BROKEN" | "noted" | "person", detail?: string];

/** Each assumption about Foundry, with what checks it. A check that throws has found it broken. */
export type Checks = Record<string, (scratch: Scratch) => Promise<Finding>>;

export const byHand = (what: string) => async (): Promise<Finding> => ["person", what];

export function demand(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

const PATIENCE_MS = 4000;

export async function eventually(holds: () => unknown, otherwise: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!holds() && Date.now() < deadline) await pause(50);
  demand(holds(), otherwise);
}
