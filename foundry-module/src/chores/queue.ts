// The writer tab's one queue. Foundry has no compare-and-set, so chores run strictly one at a time.
import type { Ack, Chore } from "../protocol.d.ts";
import { advanceClock } from "./clock.ts";
import { postCard, writeJournal } from "./documents.ts";
import { type Outcome, writeSheet } from "./sheet.ts";

// A request that was in flight when Foundry's socket dropped never settles.
const PATIENCE_MS = 20_000;

export class ChoreQueue {
  /** Set once this tab has been cut off from Foundry. Only a reload brings it up to date for certain. */
  missedUpdates = false;
  readonly #waiting = new Map<string, Chore>();
  readonly #acknowledge: (ack: Ack) => void;
  readonly #report: (chore: Chore, error: unknown) => void;
  #working = false;

  /** A chore that is reported is not acknowledged, so the server will send it again. */
  constructor(acknowledge: (ack: Ack) => void, report: (chore: Chore, error: unknown) => void) {
    this.#acknowledge = acknowledge;
    this.#report = report;
  }

  add(chore: Chore): void {
    if (chore.revision >= (this.#waiting.get(chore.id)?.revision ?? 0)) this.#waiting.set(chore.id, chore);
    if (!this.#working) void this.#work();
  }

  /** Call on losing the server, which hands what is owed to whichever tab is the writer next. */
  clear(): void {
    this.#waiting.clear();
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (const chore of this.#waiting.values()) {
      this.#waiting.delete(chore.id);
      let timer: ReturnType<typeof setTimeout> | undefined;
      const overdue = new Promise<null>((resolve) => {
        timer = setTimeout(resolve, PATIENCE_MS, null);
      });
      try {
        const outcome = await Promise.race([this.#do(chore), overdue]);
        if (outcome) this.#acknowledge({ type: "ack", id: chore.id, revision: chore.revision, ...outcome });
      } catch (error) {
        this.#report(chore, error);
      }
      clearTimeout(timer);
    }
    this.#working = false;
  }

  async #do({ id, revision, task }: Chore): Promise<Outcome> {
    switch (task.do) {
      case "card":
        return postCard(id, revision, task);
      case "write":
        return writeSheet(id, task, this.missedUpdates);
      case "journal":
        return writeJournal(id, revision, task);
      case "clock":
        return advanceClock(id, task);
    }
  }
}
