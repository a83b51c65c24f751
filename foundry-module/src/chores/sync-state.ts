// Whether this tab's copy of Foundry's documents is up to date. A chore checks that copy to learn whether
// it has been done already, so a stale one could make it happen twice.
import { CHANNEL } from "../channel.ts";

const PATIENCE_MS = 2000;
// A Foundry that has let one wait run out may never acknowledge a module's messages.
const PATIENCE_AFTER_SILENCE_MS = 250;

/** The chore has to wait until this tab is reloaded. */
export class NeedsReload extends Error {}

/** Foundry may take the callback after the data, or after an options object, so both are tried. */
export function ping(acknowledged: () => void): void {
  game.socket.emit(CHANNEL, { kind: "ping" }, acknowledged);
  game.socket.emit(CHANNEL, { kind: "ping" }, {}, acknowledged);
}

/** Without `diff: false`, Foundry would see that nothing changes, and send nothing. */
export const emptyUpdate = (actor: Actor) => actor.update({ flags: { voidhelm: {} } }, { diff: false });

class SyncState {
  /** Set once this tab has been cut off from Foundry, which does not replay what it missed. */
  missedUpdates = false;
  /** Whether this tab is known to have received every change that the previous writer tab made. */
  #confirmed = false;
  #patience = PATIENCE_MS;
  #catchingUp: Promise<void> = Promise.resolve();

  /**
   * Call on becoming the writer. Foundry sends in order, so once it acknowledges a message, all of its
   * earlier updates have arrived.
   */
  catchUp(): void {
    this.#confirmed = false;
    const attempt = new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        this.#patience = PATIENCE_AFTER_SILENCE_MS;
        resolve();
      }, this.#patience);
      ping(() => {
        clearTimeout(timer);
        this.#patience = PATIENCE_MS;
        this.#confirmed ||= attempt === this.#catchingUp;
        resolve();
      });
    });
    this.#catchingUp = attempt;
  }

  async caughtUp(): Promise<void> {
    const attempt = this.#catchingUp;
    await attempt;
    if (attempt !== this.#catchingUp) await this.caughtUp();
  }

  /** Where no acknowledgement has come, an update that changes nothing makes the same round trip. */
  async confirm(actor: Actor): Promise<void> {
    if (this.#confirmed) return;
    const attempt = this.#catchingUp;
    // A refusal has made the trip too.
    await emptyUpdate(actor).catch(() => {});
    this.requireUpToDate();
    this.#confirmed ||= attempt === this.#catchingUp;
  }

  requireUpToDate(): void {
    if (this.missedUpdates) throw new NeedsReload();
  }
}

export const syncState = new SyncState();
