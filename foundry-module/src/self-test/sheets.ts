// What writing to a sheet at most once takes for granted.

import { receiptsOf, storedValues, writeSheet } from "../chores/sheet.ts";
import { emptyUpdate } from "../chores/sync-state.ts";
import { type Checks, demand } from "./check.ts";

const MOST_FIELDS_TRIED = 8;
const UNKNOWN = "voidhelmNoSuchField";

const withReceipt = (changes: object) => ({ ...changes, "flags.voidhelm.version": 1 }) as Actor.UpdateData;

function write(actor: Actor, id: string, path: string, expect: number | null, value: number) {
  const fields = [{ path, expect, value }];
  return writeSheet(id, { do: "write", actor: actor.uuid, follows: "", fields, options: {} });
}

export const sheetChecks: Checks = {
  "A value and its receipt land in one update, and only once": async (scratch) => {
    const actor = await scratch.actor();
    const updates = scratch.record<[Actor, object]>("updateActor");
    const own = () => updates.filter(([updated]) => updated.id === actor.id).map(([, changes]) => changes);
    const stored = Object.entries(foundry.utils.flattenObject(actor._source.system as object));
    const numbers = stored.filter((field): field is [string, number] => typeof field[1] === "number");
    if (!numbers.length) return ["person", "A new actor in this game system has no number to write to"];

    // A system may hold a field where it is, as it does hit points that are at their maximum.
    const refusals = new Set<string>();
    for (const [path, before] of numbers.slice(0, MOST_FIELDS_TRIED)) {
      const id = foundry.utils.randomID();
      updates.length = 0;
      const { reason } = await write(actor, id, path, before, before + 1);
      if (reason) refusals.add(reason);
      if (storedValues(actor, [path])[0] !== before + 1) continue;
      const receipted = receiptsOf(actor).some((receipt) => receipt.id === id);
      demand(receipted, "The value was saved without its receipt");
      const together = (changes: object) =>
        [`system.${path}`, "flags.voidhelm.receipts"].every((key) => foundry.utils.hasProperty(changes, key));
      demand(own().some(together), "They came in separate updates");
      await write(actor, id, path, before + 1, before + 2);
      demand(storedValues(actor, [path])[0] === before + 1, "The same write landed twice");
      return ["ok"];
    }
    return ["BROKEN", ["No value could be written.", ...refusals].join(" ")];
  },

  "A write to a path that the sheet lacks is refused": async (scratch) => {
    const actor = await scratch.actor();
    const { outcome } = await write(actor, foundry.utils.randomID(), UNKNOWN, null, 1);
    demand(outcome === "refused" && !receiptsOf(actor).length, "It was taken for done");
    await actor.update(withReceipt({ [`system.${UNKNOWN}`]: 1 }));
    const path = storedValues(actor, [UNKNOWN])[0] === null ? "drops" : "stores";
    const flag = actor.getFlag("voidhelm", "version") ? "saves" : "drops";
    return ["ok", `Foundry itself ${path} the path, and ${flag} a flag that goes with it`];
  },

  "An update that changes nothing can still be sent to Foundry": async (scratch) => {
    const actor = await scratch.actor();
    const updates = scratch.record<[Actor]>("updateActor");
    await emptyUpdate(actor);
    demand(
      updates.some(([{ id }]) => id === actor.id),
      "Foundry did not answer it",
    );
    return ["ok"];
  },

  "An update that fails validation saves no receipt": async (scratch) => {
    const actor = await scratch.actor();
    const answer = await actor.update(withReceipt({ name: "" })).then(
      (updated) => (updated ? "It resolves to the actor" : "It resolves to nothing"),
      () => "It rejects",
    );
    demand(!actor.getFlag("voidhelm", "version"), `${answer}, and the flag was saved`);
    return ["ok", answer];
  },
};
