// The ships that this user may sail, and the voyages to go back to.
import { ask, request } from "../asking.ts";
import { chartWanted, isCharted } from "../chart/presence.ts";
import { decksWanted } from "../decks/wanted.ts";
import type { FleetRow } from "../protocol.d.ts";
import { viewChanged } from "../views.ts";
import { mayBeOutdated, noteChange } from "./following.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { openForm } from "./open-form.ts";
import { VoyageWindow } from "./voyage.ts";

let only: FleetWindow | undefined;

export class FleetWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-fleet",
    window: { title: "VOIDHELM.fleet.title" },
    position: { width: 420 },
    actions: {
      chart: () => chartWanted.emit(undefined),
      decks: () => decksWanted.emit({}),
      form: (_event: Event, { dataset }: HTMLElement) =>
        openForm({ form: dataset.form ?? "", subject: dataset.subject }),
      voyage: (_event: Event, { dataset }: HTMLElement) => VoyageWindow.open(dataset.voyage ?? ""),
    },
  };
  static override PARTS = partsOf("fleet");

  protected readonly template = "fleet";
  #rows: FleetRow[] = [];
  /** Counted, so that a slow reply does not replace a later one. */
  #looks = 0;

  static async open(): Promise<void> {
    const reply = await request({ do: "look" });
    if (!reply?.fleet) return;
    only ??= new FleetWindow();
    only.#rows = reply.fleet;
    await only.show();
  }

  protected context() {
    return {
      gm: game.user.isGM,
      charted: isCharted(),
      ships: this.#rows.filter(({ voyage }) => !voyage),
      voyages: this.#rows.filter(({ voyage }) => voyage),
    };
  }

  protected override listen() {
    return [
      mayBeOutdated.listen(async () => {
        const look = ++this.#looks;
        const { fleet } = await ask({ do: "look" });
        if (!fleet || look !== this.#looks) return;
        this.#rows = fleet;
        this.refresh();
      }),
      viewChanged.listen(({ view, previous }) => {
        if (!previous || !view.ending !== !previous.ending) noteChange();
      }),
    ];
  }
}
