// The writer tab's one queue. Foundry has no compare-and-set, so chores run strictly one at a time.
import type { Ack, Chore } from "../protocol.d.ts";
import { postCard } from "./card.ts";
import { advanceClock } from "./clock.ts";
import { writeJournal } from "./journal.ts";
import type { Outcome } from "./outcome.ts";
import { writeSheet } from "./sheet.ts";
import { syncState } from "./sync-state.ts";
import { moveToken } from "./token.ts";

// A request that was in flight when Foundry's socket dropped never settles.
const PATIENCE_MS = 20_000;

export class ChoreQueue {
  readonly #waiting = new Map<string, Chore>();
  /** A chore that is sent again gets the same answer, as a second try could contradict the first. */
  readonly #answered = new Map<string, Ack>();
  readonly #acknowledge: (ack: Ack) => void;
  readonly #report: (chore: Chore, error: unknown) => void;
  #working = false;
  /** A chore may take several requests to Foundry. Once this is aborted, it must begin no more. */
  #attempt = new AbortController();

  /** A chore that throws goes to `report` and is not acknowledged, so the server will send it again. */
  constructor(acknowledge: (ack: Ack) => void, report: (chore: Chore, error: unknown) => void) {
    this.#acknowledge = acknowledge;
    this.#report = report;
  }

  add(chore: Chore): void {
    if (chore.revision >= (this.#waiting.get(chore.id)?.revision ?? 0)) this.#waiting.set(chore.id, chore);
    if (!this.#working) void this.#work();
  }

  /** Call on ceasing to be the writer. The server hands what is owed to whichever tab is the next. */
  clear(): void {
    this.#waiting.clear();
    this.#answered.clear();
    this.#attempt.abort();
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#waiting.size) {
      await syncState.caughtUp();
      const [chore] = this.#waiting.values();
      if (!chore) break;
      this.#waiting.delete(chore.id);
      const attempt = new AbortController();
      this.#attempt = attempt;
      await this.#answer(chore, attempt).catch((error) => {
        if (!attempt.signal.aborted) this.#report(chore, error);
      });
    }
    this.#working = false;
  }

  async #answer(chore: Chore, attempt: AbortController): Promise<void> {
    const { id, revision } = chore;
    const earlier = this.#answered.get(id);
    if (earlier && earlier.revision >= revision) return this.#acknowledge(earlier);

    const outcome = await inTime(carryOut(chore, attempt.signal));
    if (!outcome) return attempt.abort();
    // After `clear`, the server may have given the chore to another tab, whose answer is the one that counts.
    if (attempt.signal.aborted) return;
    const ack: Ack = { type: "ack", id, revision, ...outcome };
    this.#answered.set(id, ack);
    this.#acknowledge(ack);
  }
}

function inTime(outcome: Promise<Outcome>): Promise<Outcome | null> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, PATIENCE_MS, null);
    outcome.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function carryOut({ id, revision, task }: Chore, signal: AbortSignal): Promise<Outcome> {
  if (task.do === "token") return moveToken(task);
  // A tab that has missed updates still posts cards, so that play goes on. The chores below could overwrite
  // an edit that it never received.
  if (task.do === "card") return postCard(id, revision, task, signal);
  syncState.requireUpToDate();
  switch (task.do) {
    case "write":
      return writeSheet(id, task, signal);
    case "journal":
      return writeJournal(id, revision, task, signal);
    case "clock":
      return advanceClock(id, task);
  }
}
