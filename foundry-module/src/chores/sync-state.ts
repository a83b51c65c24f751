// How far this tab's copy of the world can be trusted. Every chore looks before it writes, so this matters.
import { CHANNEL } from "../channel.ts";

// Going on unconfirmed beats stopping for good on a Foundry that never acknowledges a module's events.
const PATIENCE_MS = 5000;

/** The chore has to wait until this tab is reloaded. */
export class Behind extends Error {}

class Sight {
  /** Set once this tab has been cut off from Foundry, which does not replay what it missed. */
  missedUpdates = false;
  /** Whether this tab has seen all that the writer before it did. */
  confirmed = false;
  #catchingUp: Promise<void> = Promise.resolve();

  /** Call on becoming the writer. Foundry's answer comes after everything that it had to tell before. */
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

  requireWhole(): void {
    if (this.missedUpdates) throw new Behind();
  }
}

export const sight = new Sight();
