// Writes values to an actor at most once: the receipt goes into the same update as the values.
import { FLAGS_VERSION } from "../flags.ts";
import type { FieldWrite, WriteSheet } from "../protocol.d.ts";
import { messageOf, word } from "../words.ts";
import { type Outcome, refused } from "./outcome.ts";
import { syncState } from "./sync-state.ts";

type Scalar = FieldWrite["value"];

/** `before` and `after` line up with the write's fields. Paths cannot be keys, as Foundry nests dots. */
export interface Receipt {
  id: string;
  before: Scalar[];
  after: Scalar[];
}

const RECEIPTS_KEPT = 50;
// Plain keys only, which rules out Foundry's `-=`, `==` and `__$OPERATOR$__` spellings.
const PLAIN_PATH = /^[\p{L}\d][\p{L}\d_-]*(\.[\p{L}\d][\p{L}\d_-]*)*$/u;

export async function findActor(uuid: string): Promise<Actor | null> {
  if (!/^(Actor|Scene)\./.test(uuid)) return null;
  const found = await fromUuid(uuid).catch(() => null);
  return found instanceof Actor ? found : null;
}

export const receiptsOf = (actor: Actor): Receipt[] => actor.getFlag("voidhelm", "receipts") ?? [];

const isScalar = (value: unknown): value is Scalar =>
  value === null || Number.isFinite(value) || typeof value === "string" || typeof value === "boolean";
const stored = (actor: Actor, path: string): unknown => foundry.utils.getProperty(actor._source.system, path);

export function storedValues(actor: Actor, paths: string[]): Scalar[] {
  return paths.map((path) => stored(actor, path)).map((value) => (isScalar(value) ? value : null));
}

const same = (some: Scalar[], others: Scalar[]) => some.every((value, place) => value === others[place]);
const because = (key: string) => refused(word(`write.${key}`));

function withReceipt(actor: Actor, receipt: Receipt): Actor.UpdateData {
  const others = receiptsOf(actor).filter(({ id }) => id !== receipt.id);
  return {
    flags: { voidhelm: { version: FLAGS_VERSION, receipts: [...others, receipt].slice(-RECEIPTS_KEPT) } },
  };
}

export async function writeSheet(id: string, write: WriteSheet, signal?: AbortSignal): Promise<Outcome> {
  const actor = await findActor(write.actor);
  if (!actor) return { outcome: "missing" };
  if ((actor.getFlag("voidhelm", "version") ?? 0) > FLAGS_VERSION) return because("newer");
  const receipt = (wanted: string) => receiptsOf(actor).find((each) => each.id === wanted);
  // If the previous write's receipt is missing, this tab's copy of the actor may be stale.
  if (write.follows && !receipt(write.follows)) await syncState.confirm(actor);
  signal?.throwIfAborted();
  const earlier = receipt(id);
  if (earlier) return { outcome: "done", before: earlier.before, after: earlier.after };

  const paths = write.fields.map(({ path }) => path);
  const before = storedValues(actor, paths);
  const expected = write.fields.map(({ expect }) => expect);
  if (!same(before, expected)) return { outcome: "moved", before };
  const changes = write.fields.filter(({ expect, value }) => expect !== value);
  // Foundry drops a path outside the system's schema without a word, and would still save the receipt.
  if (!changes.every(({ path }) => PLAIN_PATH.test(path) && isScalar(stored(actor, path)))) {
    return because("no_field");
  }

  const planned = write.fields.map(({ value }) => value);
  const values = Object.fromEntries(changes.map(({ path, value }) => [`system.${path}`, value]));
  try {
    const update = { ...values, ...withReceipt(actor, { id, before, after: planned }) };
    await actor.update(update, { ...write.options });
    if (!receipt(id)) return because("vetoed");
    const after = storedValues(actor, paths);
    // The game system changed a value, so correct the receipt: a repeat of this chore is answered from it.
    if (!same(after, planned)) await actor.update(withReceipt(actor, { id, before, after })).catch(() => {});
    return { outcome: "done", before, after };
  } catch (error) {
    // An earlier attempt, which Foundry had been slow to answer, may have landed in the meantime.
    const landed = receipt(id);
    if (landed) return { outcome: "done", before: landed.before, after: landed.after };
    return refused(messageOf(error));
  }
}
