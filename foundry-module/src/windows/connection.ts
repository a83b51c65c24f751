// Where the GM pairs this browser, and learns why it is not connected and what to do about it.

import { type Cause, diagnose, tidyAddress } from "../diagnosis.ts";
import { link } from "../link.ts";
import { selfTest } from "../self-test/run.ts";
import { pairing } from "../settings.ts";
import { pause } from "../waiting.ts";
import { word } from "../words.ts";
import { FleetWindow } from "./fleet.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { openForm } from "./open-form.ts";

const RECHECK_MS = 3000;

const isOutOfReach = () => link.state === "unreachable" || link.state === "connecting";

let only: ConnectionWindow | undefined;

export class ConnectionWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-connection",
    tag: "form",
    form: { handler: ConnectionWindow.#onSubmit, closeOnSubmit: false },
    window: { title: "VOIDHELM.connection.title" },
    position: { width: 460 },
    actions: {
      fleet: () => FleetWindow.open(),
      rules: () => openForm({ form: "settings" }),
      selfTest: ConnectionWindow.#onSelfTest,
      goBack: () => link.pair(pairing().address, ""),
      // These buttons appear where Connect was, so the second half of a double click is ignored.
      sameAs: ({ detail }: MouseEvent, { dataset }: HTMLElement) =>
        detail < 2 && link.pairAs(dataset.site ?? location.origin),
    },
  };
  static override PARTS = partsOf("connection");

  protected readonly template = "connection";
  #cause: Cause | null = null;
  /** Raised to stop the check that is running. */
  #checkNumber = 0;
  #testing = false;
  #report = "";

  static async open(): Promise<void> {
    only ??= new ConnectionWindow();
    await only.show();
  }

  /** Foundry's settings menu makes a new instance for each click, and they all lead to the one window. */
  override async render(options?: object | boolean): Promise<this> {
    only ??= this;
    if (this === only) return super.render(options as object);
    await only.show();
    return this;
  }

  protected context() {
    const { address } = link;
    const { version } = game.modules.get("voidhelm");
    const differs = link.online && link.serverVersion !== version;
    const older = foundry.utils.isNewerVersion(link.serverVersion, version) ? "older_module" : "older_server";
    const state = differs ? older : isOutOfReach() ? (this.#cause ?? "connecting") : link.state;
    const values = {
      address,
      web: address.replace(/^ws/, "http"),
      module: version,
      server: link.serverVersion,
    };
    return {
      address,
      state,
      online: link.online,
      paired: address !== pairing().address && pairing().address,
      elsewhere: state === "known_elsewhere" && link.elsewhere,
      cause: word(`link.${state}.cause`, values),
      cure: word(`link.${state}.cure`, values),
      testing: this.#testing,
      report: this.#report,
    };
  }

  protected override listen() {
    void this.#check();
    return [link.changed.listen(() => this.#check()), () => this.#checkNumber++];
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    return field.type === "text" && !link.online;
  }

  /** Diagnoses again and again while the server is out of reach, since the cause can change. */
  async #check(): Promise<void> {
    const check = ++this.#checkNumber;
    this.#cause = null;
    this.refresh();
    // An address where nothing answers at all would otherwise go unexplained until the socket times out.
    if (link.state === "connecting") await pause(RECHECK_MS);
    while (check === this.#checkNumber && isOutOfReach()) {
      const cause = await diagnose(link.address);
      if (check !== this.#checkNumber) return;
      this.#cause = cause;
      this.refresh();
      await pause(RECHECK_MS);
    }
  }

  static async #onSubmit(this: ConnectionWindow, _event: Event, form: HTMLFormElement): Promise<void> {
    const typed = new FormData(form);
    await link.pair(tidyAddress(String(typed.get("address"))), String(typed.get("code") ?? "").trim());
  }

  static async #onSelfTest(this: ConnectionWindow): Promise<void> {
    if (this.#testing) return;
    this.#testing = true;
    this.#report = "";
    this.refresh();
    try {
      this.#report = await selfTest();
    } finally {
      this.#testing = false;
      this.refresh();
    }
  }
}
