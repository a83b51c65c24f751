// Where the GM pairs this browser, and learns why it is not connected and what to do about it.
import { type Cause, diagnose, tidyAddress } from "../diagnosis.ts";
import { link } from "../link.ts";
import { selfTest } from "../self-test.ts";
import { pairing } from "../settings.ts";
import { word } from "../words.ts";
import { FormWindow } from "./form.ts";
import { LiveWindow, partsOf } from "./live.ts";

let only: ConnectionWindow | undefined;

export class ConnectionWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-connection",
    tag: "form",
    form: { handler: ConnectionWindow.#onSubmit, closeOnSubmit: false },
    window: { title: "VOIDHELM.connection.title" },
    position: { width: 460 },
    actions: {
      rules: () => FormWindow.open({ form: "settings" }),
      selfTest: ConnectionWindow.#onSelfTest,
    },
  };
  static override PARTS = partsOf("connection");

  protected readonly template = "connection";
  #cause?: Cause;
  #report = "";

  static async open(): Promise<void> {
    await (only ?? new ConnectionWindow()).show();
  }

  constructor() {
    super();
    // Foundry's settings menu makes its own instance, which then stands in for ours.
    void only?.close();
    only = this;
  }

  protected context() {
    const { address } = pairing();
    const { version } = game.modules.get("voidhelm");
    const differs = link.online && link.serverVersion !== version;
    const older = foundry.utils.isNewerVersion(link.serverVersion, version) ? "older_module" : "older_server";
    const state = differs ? older : link.state === "unreachable" ? (this.#cause ?? "connecting") : link.state;
    const values = { address, module: version, server: link.serverVersion };
    return {
      address,
      state,
      online: link.online,
      cause: word(`link.${state}.cause`, values),
      cure: word(`link.${state}.cure`, values),
      report: this.#report,
    };
  }

  protected override listen() {
    void this.#check();
    return [link.changed.listen(() => this.#check())];
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    return field.type === "text" && !link.online;
  }

  async #check(): Promise<void> {
    const { address } = pairing();
    this.#cause = undefined;
    this.refresh();
    if (link.state !== "unreachable") return;
    const cause = await diagnose(address);
    if (address === pairing().address) this.#cause = cause;
    this.refresh();
  }

  static async #onSubmit(this: ConnectionWindow, _event: Event, form: HTMLFormElement): Promise<void> {
    const typed = new FormData(form);
    await link.pair(tidyAddress(String(typed.get("address"))), String(typed.get("code") ?? "").trim());
  }

  static async #onSelfTest(this: ConnectionWindow): Promise<void> {
    if (this.#report === word("self_test.running")) return;
    this.#report = word("self_test.running");
    this.refresh();
    this.#report = await selfTest();
    this.refresh();
  }
}
