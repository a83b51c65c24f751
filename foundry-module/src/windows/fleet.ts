// The ships that this user may sail, and the voyages to go back to.
import { ask, request } from "../asking.ts";
import type { Berth } from "../protocol.d.ts";
import { viewChanged } from "../views.ts";
import { FormWindow, formSaved } from "./form.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { VoyageWindow } from "./voyage.ts";

let only: FleetWindow | undefined;

export class FleetWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-fleet",
    window: { title: "VOIDHELM.fleet.title" },
    position: { width: 420 },
    actions: {
      form: (_event: Event, { dataset }: HTMLElement) =>
        FormWindow.open({ form: dataset.form ?? "", subject: dataset.subject }),
      voyage: (_event: Event, { dataset }: HTMLElement) => VoyageWindow.open(dataset.voyage ?? ""),
    },
  };
  static override PARTS = partsOf("fleet");

  protected readonly template = "fleet";
  #berths: Berth[] = [];

  static async open(): Promise<void> {
    const reply = await request({ do: "look" });
    if (!reply?.fleet) return;
    only ??= new FleetWindow();
    only.#berths = reply.fleet;
    await only.show();
  }

  protected context() {
    return {
      gm: game.user.isGM,
      ships: this.#berths.filter(({ voyage }) => !voyage),
      voyages: this.#berths.filter(({ voyage }) => voyage),
    };
  }

  protected override listen() {
    const reload = async () => {
      this.#berths = (await ask({ do: "look" })).fleet ?? this.#berths;
      this.refresh();
    };
    return [
      formSaved.listen(reload),
      viewChanged.listen(
        ({ view, previous }) => (!previous || !view.ending !== !previous.ending) && reload(),
      ),
    ];
  }
}
