// Waits for a form's odds. They are sent once, and a server that is busy, restarted or failing sends none,
// so after a while the form is asked for again.
import { answers } from "../channel.ts";
import type { NoOdds, Odds } from "../protocol.d.ts";

// Asking again starts the forecast afresh, so each wait is twice the last: a slow server gets there too.
const FORECAST_MS = 8000;
const PRECAUTIONS_MS = 60_000;
const MOST_DOUBLINGS = 4;
const EARLY_KEPT = 20;

/** By request. Odds can arrive before their form has a window. */
const heard = new Map<string, Odds | NoOdds>();

answers.listen((message) => {
  if (message.kind !== "odds") return;
  heard.set(message.odds.request, message.odds);
  for (const request of [...heard.keys()].slice(0, -EARLY_KEPT)) heard.delete(request);
});

export class OddsWait {
  latest?: Odds | NoOdds;
  /** Whether `latest` is for other inputs than those on screen. */
  stale = false;
  readonly #changed: () => void;
  readonly #askAgain: () => void;
  #tries = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #stopListening?: () => void;

  constructor(changed: () => void, askAgain: () => void) {
    this.#changed = changed;
    this.#askAgain = askAgain;
  }

  expect(request: string): void {
    this.stop();
    this.#wait(FORECAST_MS);
    this.#stopListening = answers.listen(() => this.#take(heard.get(request)));
    this.#take(heard.get(request));
  }

  outdate(): void {
    this.stop();
    this.stale = true;
    this.#tries = 0;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#stopListening?.();
  }

  #take(odds?: Odds | NoOdds): void {
    if (!odds || odds === this.latest) return;
    this.latest = odds;
    this.stale = false;
    if (odds.type === "no_odds" || odds.precautions) this.stop();
    else this.#wait(PRECAUTIONS_MS);
    this.#changed();
  }

  #wait(ms: number): void {
    clearTimeout(this.#timer);
    const overdue = () => {
      this.#tries++;
      this.#askAgain();
    };
    this.#timer = setTimeout(overdue, ms * 2 ** Math.min(this.#tries, MOST_DOUBLINGS));
  }
}
