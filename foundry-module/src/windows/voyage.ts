// A voyage at a glance. The GM's copy is also the only place where secrets are shown.
import { isAmong } from "../actors.ts";
import { ask, request } from "../asking.ts";
import { bindButtons } from "../buttons.ts";
import { journeyContext } from "../chart/journey.ts";
import { chartWanted, isCharted } from "../chart/presence.ts";
import { lineContext, turnContext } from "../chat/card.ts";
import { decksWanted } from "../decks/wanted.ts";
import { restoreDrafts } from "../drafts.ts";
import { restoreFocus } from "../focus.ts";
import type { Line, View } from "../protocol.d.ts";
import { Signal } from "../signal.ts";
import { viewChanged, viewOf } from "../views.ts";
import { word } from "../words.ts";
import { mayBeOutdated } from "./following.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { StorySoFar } from "./story-so-far.ts";

const PACES = ["rolls", "key_rolls", "decisions", "orders"];

/** The connection window opens this one, so importing it here would make a circle. */
export const pairingWanted = new Signal<void>();

const opened = new Map<string, VoyageWindow>();

export class VoyageWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-voyage-{id}",
    classes: ["voidhelm-voyage"],
    position: { width: 420, top: 60, left: 120 },
    actions: {
      decks: (_event: Event, { dataset }: HTMLElement) => decksWanted.emit({ ship: dataset.ship }),
      pair: () => pairingWanted.emit(),
      story(this: VoyageWindow) {
        this.#story.toggle();
      },
      page(this: VoyageWindow, _event: Event, { dataset }: HTMLElement) {
        this.#story.turnTo(Number(dataset.page));
      },
      chart: (_event: Event, { dataset }: HTMLElement) => chartWanted.emit(dataset.ship),
    },
  };
  static override PARTS = partsOf("voyage");

  protected readonly template = "voyage";
  #voyage = "";
  #view?: View;
  readonly #story = new StorySoFar(
    () => this.#view,
    () => this.refresh(),
  );

  static async open(voyage: string, askFirst = true): Promise<void> {
    if (askFirst && !(await request({ do: "look", voyage }))) return;
    const window = opened.get(voyage) ?? new VoyageWindow();
    window.#voyage = voyage;
    window.#view = viewOf(voyage);
    opened.set(voyage, window);
    await window.show();
  }

  /** Open by itself on a new prompt, problem or secret for the GM, since no chat card may show it. */
  static openWhenGmIsNeeded(): void {
    viewChanged.listen(({ view, previous }) => {
      const known = new Set(previous ? callsForGm(previous) : []);
      const isNew = callsForGm(view).some(
        (call) => !known.has(call) && (previous || !call.startsWith("note")),
      );
      const inSight = opened.get(view.voyage)?.minimized === false;
      if (isNew && !inSight) void VoyageWindow.open(view.voyage, false);
    });
  }

  override get title(): string {
    return word("voyage.title", { ship: this.#view?.ship ?? "" });
  }

  protected context() {
    const view = this.#view;
    if (!view) return {};
    return {
      ...view,
      charted: isCharted(),
      journey: journeyContext(view.journey),
      turn: view.turn && { ...turnContext(view.turn), review: false },
      unpaired: game.user.isGM && view.turn && !view.turn.prompt,
      commands: !view.ending && (game.user.isGM || isAmong(view.owners)),
      paces: PACES.map((key) => ({ key, label: word(`pace.${key}`), chosen: key === view.pace })),
      endingKey: view.ending?.key.split(".").at(-1),
      secrets: secretsContext(view.gm?.secrets ?? []),
      story: this.#story.context(),
      actions: Object.entries(view.gm?.actions ?? {}).map(([key, label]) => ({ key, label })),
    };
  }

  protected override listen() {
    bindButtons(this.element, VoyageWindow.open);
    return [
      viewChanged.listen(() => this.#follow()),
      mayBeOutdated.listen(() => ask({ do: "look", voyage: this.#voyage })),
      () => opened.delete(this.#voyage),
    ];
  }

  /** The window goes on with its ship to the next leg, unless this one has left the GM a sheet to see to. */
  #follow(): void {
    const view = viewOf(this.#voyage) ?? this.#view;
    const next = this.#view?.journey?.state === "halted" && view?.journey?.next_voyage;
    this.#view = view;
    if (next && !view.gm?.troubles.length) {
      if (opened.has(next)) return void this.close();
      opened.delete(this.#voyage);
      opened.set(next, this);
      this.#voyage = next;
      this.#view = viewOf(next) ?? view;
      if (!viewOf(next)) void ask({ do: "look", voyage: next });
    }
    this.refresh();
  }

  protected override drawn(): void {
    restoreDrafts(this.element);
    restoreFocus();
    void this.#story.follow();
    this.#story.place(this.element.querySelector(".voidhelm-story"));
  }
}

/** What the GM has been told, newest first, apart from the dice that lie behind it. */
function secretsContext(secrets: Line[]) {
  const lines = secrets.map((line) => lineContext(line));
  const told = lines.filter(({ event }) => event.kind === "note" && event.tone === "gm").reverse();
  return lines.length > 0 && { told, dice: lines.filter((line) => !told.includes(line)) };
}

/** A key for each thing that needs the GM's attention, so that two views can be compared. */
function callsForGm({ gm, turn, journey }: View): string[] {
  if (!gm || gm.secret?.sails_on) return [];
  return [
    ...(turn?.prompt?.gm ? [`prompt ${turn.prompt.number}`] : []),
    ...gm.troubles.map(({ actor, changes }) => `trouble ${actor} ${changes.length}`),
    ...gm.secrets.filter(({ event }) => event.kind !== "roll").map(({ number }) => `note ${number}`),
    ...(journey?.astray && !journey.placed ? ["note astray"] : []),
    ...(gm.secret?.due ? ["due"] : []),
    ...(gm.secret && turn?.prompt ? [`prompt ${turn.prompt.number}`] : []),
    ...(gm.clock ? ["clock"] : []),
  ];
}
