// The GM's own encounters: their decks, and what each ship will meet next.

import { ask, request } from "../asking.ts";
import { confirm } from "../confirm.ts";
import { droppedDocument } from "../dropped.ts";
import { readFiles, saveToml } from "../files.ts";
import type { DeckOrder, DeckOutcome, ShownDecks } from "../protocol.d.ts";
import { mayBeOutdated } from "../windows/following.ts";
import { LiveWindow, partsOf } from "../windows/live.ts";
import { openForm } from "../windows/open-form.ts";
import { notify, say, word } from "../words.ts";
import { resultsOf } from "./roll-table.ts";
import type { DecksFocus } from "./wanted.ts";

const MOST_UNFOLDED = 3;

let only: DecksWindow | undefined;

export class DecksWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-decks",
    window: { title: "VOIDHELM.decks.title", icon: "fa-solid fa-layer-group" },
    position: { width: 560 },
  };
  static override PARTS = partsOf("decks");

  protected readonly template = "decks";
  #shown?: ShownDecks;
  #focus: DecksFocus = {};
  /** It stays on show until the GM does something else. */
  #outcome?: Partial<DeckOutcome>;
  /** Counted, so that a slow reply does not replace a later one. */
  #requests = 0;
  /** Whether each deck is unfolded, by its id, once the GM or a new event has decided it. */
  readonly #unfolded = new Map<string, boolean>();

  static async open(focus: DecksFocus = {}): Promise<void> {
    const shown = (await request({ do: "decks" }))?.decks;
    if (!shown) return;
    only ??= new DecksWindow();
    only.#shown = shown;
    only.#focus = { ship: only.#focus.ship, ...focus };
    await only.show();
  }

  get #queue() {
    const queues = this.#shown?.queues ?? [];
    const chosen = queues.find(({ ship }) => ship === this.#focus.ship);
    return chosen ?? queues.find(({ under_way }) => under_way) ?? queues[0];
  }

  protected context() {
    const { ruleset, decks = [], queues = [] } = this.#shown ?? {};
    const [{ onChart }, queue] = [this.#focus, this.#queue];
    const listed = decks.filter(({ on_chart }) => !onChart || on_chart === onChart.id);
    return {
      ruleset,
      onChart,
      queue,
      ships: queues.map((each) => ({ ...each, chosen: each === queue })),
      decks: listed.map((deck) => {
        const open = this.#unfolded.get(deck.id) ?? listed.length <= MOST_UNFOLDED;
        return { ...deck, open, drawn: open ? deck.events : [] };
      }),
      exportable: decks.some(({ from_file }) => !from_file),
      outcome: this.#outcome,
    };
  }

  protected override listen() {
    const { element } = this;
    element.addEventListener("click", ({ target, detail }) => {
      const button = (target as Element).closest<HTMLElement>("[data-decks]");
      // By the second half of a double click, another button may be under the pointer.
      if (button && detail < 2) void this.#press(button);
    });
    const onToggle = ({ target }: Event) => {
      const { dataset, open } = target as HTMLDetailsElement;
      this.#unfolded.set(dataset.deck ?? "", open);
      this.refresh();
    };
    element.addEventListener("toggle", onToggle, { capture: true });
    element.addEventListener("change", ({ target }) => this.#change(target as HTMLInputElement));
    element.addEventListener("dragover", (event) => event.preventDefault());
    element.addEventListener("drop", (event) => this.#drop(event));
    return [
      mayBeOutdated.listen(() => this.#send()),
      () => {
        only = undefined;
      },
    ];
  }

  async #send(action?: DeckOrder["action"]): Promise<DeckOutcome | undefined> {
    const number = ++this.#requests;
    const { decks, refusal } = await ask({ do: "decks", action: action ?? null });
    if (decks && number === this.#requests) this.#take(decks);
    if (action) this.#outcome = refusal ? { problem: say(refusal) } : decks?.outcome;
    this.refresh();
    return decks?.outcome.problem ? undefined : decks?.outcome;
  }

  /** A deck that is new, or has a new event, is unfolded to show it. */
  #take(latest: ShownDecks): void {
    const sizes = new Map(this.#shown?.decks.map(({ id, events }) => [id, events.length]));
    const grown = latest.decks.filter(({ id, events }) => events.length > (sizes.get(id) ?? -1));
    if (grown.length <= MOST_UNFOLDED) for (const { id } of grown) this.#unfolded.set(id, true);
    this.#shown = latest;
  }

  #press(button: HTMLElement): unknown {
    const { deck = "", name: deckName = "" } = button.closest<HTMLElement>("[data-deck]")?.dataset ?? {};
    const { event = "", name = "" } = button.closest<HTMLElement>("[data-event]")?.dataset ?? {};
    const [ship, onChart] = [this.#queue?.ship ?? "", this.#focus.onChart?.id];
    const sure = (what: string, name: string) =>
      confirm(word(`decks.${what}`), word(`decks.${what}_sure`, { name }));
    const actions: Record<string, () => unknown> = {
      event: () => openForm({ form: "event", subject: event ? `${deck}/${event}` : deck || onChart }),
      deck: () => openForm({ form: "deck", subject: deck || onChart }),
      queue: () => this.#send({ action: "queue", ship, deck, event }),
      unqueue: () => this.#send({ action: "unqueue", ship, entry: button.dataset.entry ?? "" }),
      duplicate: () => this.#send({ action: "duplicate", deck, event }),
      delete: async () => (await sure("delete", name)) && this.#send({ action: "delete", deck, event }),
      delete_deck: async () =>
        (await sure("delete_deck", deckName)) && this.#send({ action: "delete_deck", deck }),
      all: () => DecksWindow.open(),
      import: () => this.element.querySelector<HTMLInputElement>("[type=file]")?.click(),
      export: async () => {
        const file = (await this.#send({ action: "export" }))?.file;
        if (file) saveToml(file, "encounters");
      },
    };
    return actions[button.dataset.decks ?? ""]?.();
  }

  #change(input: HTMLInputElement): void {
    if (input.name === "ship") {
      this.#focus.ship = input.value;
      this.refresh();
      return;
    }
    const [file] = input.files ?? [];
    if (file) void this.#import(file);
    // Or choosing the same file again, once it is mended, would not count as a change.
    input.value = "";
  }

  async #drop(event: DragEvent): Promise<void> {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    if (file) return this.#import(file);
    const deck = (event.target as Element).closest<HTMLElement>("[data-own]")?.dataset.deck;
    const table = await droppedDocument(event, "RollTable");
    if (!table) return notify("warn", word("decks.not_a_table"));
    const into = deck ?? this.#focus.onChart?.id ?? "";
    const made = await this.#send({
      action: "roll_table",
      name: table.name,
      deck: into,
      results: resultsOf(table),
    });
    // A new deck plays nowhere until the GM has said where.
    if (made?.deck && !into) await openForm({ form: "deck", subject: made.deck });
  }

  async #import(chosen: File): Promise<void> {
    const { files, problem } = await readFiles([chosen]);
    const [file] = files;
    if (!file) return notify("warn", problem);
    const first = await this.#send({ action: "import", file });
    if (!first?.question) return;
    if (await confirm(word("decks.import"), say(first.question)))
      await this.#send({ action: "import", file, confirm: true });
  }
}
