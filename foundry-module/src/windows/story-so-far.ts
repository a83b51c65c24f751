// The page of a voyage's log that its window shows. Nothing is fetched until the reader unfolds it.
import { ask } from "../asking.ts";
import { diceBeneath, lineContext } from "../chat/card.ts";
import type { LogPage, Text, View } from "../protocol.d.ts";

export class StorySoFar {
  #open = false;
  #page = 0;
  #voyage = "";
  /** Which page of which revision was last asked for. */
  #asked = "";
  #waiting = false;
  /** Where to put the reader once the page that they asked for has come. */
  #readFrom?: "top" | "bottom";
  #log: LogPage | null = null;
  #refusal: Text | null = null;
  readonly #view: () => View | undefined;
  readonly #redraw: () => void;

  constructor(view: () => View | undefined, redraw: () => void) {
    this.#view = view;
    this.#redraw = redraw;
  }

  toggle(): void {
    this.#open = !this.#open;
    this.#asked = "";
    this.#readFrom = "bottom";
    this.#redraw();
  }

  turnTo(page: number): void {
    this.#readFrom = page < this.#page ? "top" : "bottom";
    this.#page = page;
    this.#redraw();
  }

  /** Fetch the page again if the voyage has moved on. A burst of news makes one request at a time. */
  async follow(): Promise<void> {
    const view = this.#view();
    if (!view || !this.#open || this.#waiting) return;
    if (view.voyage !== this.#voyage) [this.#voyage, this.#page] = [view.voyage, 0];
    const wanted = `${view.voyage} ${view.revision} ${this.#page}`;
    if (wanted === this.#asked) return;
    [this.#asked, this.#waiting] = [wanted, true];
    const { log, refusal } = await ask({ do: "look", voyage: view.voyage, log_page: this.#page }).finally(
      () => {
        this.#waiting = false;
      },
    );
    [this.#log, this.#refusal] = [log ?? this.#log, refusal];
    this.#redraw();
  }

  place(box: HTMLElement | null): void {
    if (!box || !this.#readFrom || this.#waiting) return;
    // The box is laid out from its bottom, which is therefore 0.
    box.scrollTop = this.#readFrom === "top" ? -box.scrollHeight : 0;
    box.focus();
    this.#readFrom = undefined;
  }

  context() {
    if (!this.#open || !this.#log) return { open: this.#open, refusal: this.#refusal };
    const { lines, page, pages } = this.#log;
    return {
      open: true,
      refusal: this.#refusal,
      // A secret voyage has no cards to hold its Undo buttons.
      lines: diceBeneath(lines).map((line) => lineContext(line, Boolean(this.#view()?.gm?.secret))),
      earlier: page + 1 < pages && { page: page + 1 },
      later: page > 0 && { page: page - 1 },
    };
  }
}
