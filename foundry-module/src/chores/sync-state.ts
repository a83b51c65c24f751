// Whether this tab's copy of Foundry's documents is up to date. A chore checks that copy to learn whether
// it has been done already, so a stale one could make it happen twice.
import { CHANNEL } from "../channel.ts";

// A Foundry that never acknowledges a module's messages must not stop the chores for good.
const PATIENCE_MS = 5000;

/** The chore has to wait until this tab is reloaded. */
export class NeedsReload extends Error {}

class SyncState {
  /** Set once this tab has been cut off from Foundry, which does not replay what it missed. */
  missedUpdates = false;
  /** Whether this tab is known to have received every change that the previous writer tab made. */
  confirmed = false;
  #catchingUp: Promise<void> = Promise.resolve();

  /**
   * Call on becoming the writer. Foundry sends in order, so once it acknowledges this message, all of its
   * earlier updates have arrived.
   */
  catchUp(): void {
    this.confirmed = false;
    const attempt = new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      game.socket.emit(CHANNEL, { kind: "catching_up" }, () => {
        clearTimeout(timer);
        this.confirmed ||= attempt === this.#catchingUp;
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

  requireUpToDate(): void {
    if (this.missedUpdates) throw new NeedsReload();
  }
}

export const syncState = new SyncState();
