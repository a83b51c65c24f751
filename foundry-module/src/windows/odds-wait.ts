// Waits for a form's odds. They are sent once, and a server that is busy, restarted or failing sends none,
// so after a while the form is asked for again.
import { answers } from "../channel.ts";
import type { NoOdds, Odds } from "../protocol.d.ts";

// Asking again starts the forecast afresh, so each wait is twice the last: a slow server gets there too.
const FORECAST_MS = 8000;
const THE_REST_MS = 60_000;
const MOST_DOUBLINGS = 4;
const EARLY_KEPT = 20;

type Heard = Odds | NoOdds;

/** By request, then by way. Odds can arrive before their form has a window. */
const heard = new Map<string, Map<string, Heard>>();

answers.listen((message) => {
  if (message.kind !== "odds") return;
  const { request, way } = message.odds;
  // A new map each time, so that a window can tell when it has news. An older server names no way.
  heard.set(request, new Map(heard.get(request)).set(way ?? "", message.odds));
  for (const old of [...heard.keys()].slice(0, -EARLY_KEPT)) heard.delete(old);
});

export class OddsWait {
  /** The odds of the chosen way, or of the voyage where there is no chart. */
  latest?: Heard;
  /** Whether `latest` is for other inputs than those on screen. */
  stale = false;
  readonly #changed: () => void;
  readonly #askAgain: () => void;
  #byWay?: Map<string, Heard>;
  #tries = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #stopListening?: () => void;

  constructor(changed: () => void, askAgain: () => void) {
    this.#changed = changed;
    this.#askAgain = askAgain;
  }

  /** On a chart, `ways` are the keys of all that the form shows, of which one is `chosen`. */
  expect(request: string, chosen = "", ways = [chosen]): void {
    this.stop();
    this.#wait(FORECAST_MS);
    const take = () => this.#take(heard.get(request), chosen, ways);
    this.#stopListening = answers.listen(take);
    take();
  }

  /** The odds of any way on screen, once they have come. */
  of(way: string): Heard | undefined {
    return this.#byWay?.get(way);
  }

  outdate(): void {
    this.stop();
    this.stale = true;
    this.#byWay = undefined;
    this.#tries = 0;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#stopListening?.();
  }

  #take(byWay: Map<string, Heard> | undefined, chosen: string, ways: string[]): void {
    if (!byWay || byWay === this.#byWay) return;
    this.#byWay = byWay;
    if (byWay.has(chosen)) {
      this.latest = byWay.get(chosen);
      this.stale = false;
    }
    const complete = (way: string) => {
      const odds = byWay.get(way);
      return odds && (odds.type === "no_odds" || (way === chosen ? odds.precautions : !odds.rough));
    };
    if (ways.every(complete)) this.stop();
    else this.#wait(ways.every((way) => byWay.has(way)) ? THE_REST_MS : FORECAST_MS);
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
