// Any form that the server lays out, the Navigate dialog among them. Only the edits are sent back.
import { ask, newRequestId, type Outcome } from "../asking.ts";
import { answers } from "../channel.ts";
import type { FillForm, FormView, Odds, Text } from "../protocol.d.ts";
import { Signal } from "../signal.ts";
import { notify, say } from "../words.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { oddsContext } from "./odds.ts";

export type FormTopic = Pick<FillForm, "form" | "subject" | "voyage">;
export type Edits = Map<string, string | boolean>;
/** It is passed in because the voyage window opens forms, and importing it here would make a circle. */
export type OpenVoyage = (voyage: string) => Promise<void>;

const TYPING_PAUSE_MS = 400;

export const formSaved = new Signal<void>();

const opened = new Map<string, FormWindow>();
const keyOf = ({ form, subject, voyage }: FormTopic) => `${form} ${subject ?? ""} ${voyage ?? ""}`;

export class FormWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-form-{id}",
    classes: ["voidhelm-form"],
    tag: "form",
    form: { handler: FormWindow.#onSubmit, closeOnSubmit: false },
    position: { width: 480 },
  };
  static override PARTS = partsOf("form");

  protected readonly template = "form";
  readonly #topic: FormTopic;
  readonly #openVoyage: OpenVoyage;
  /** In the order that they were made, since a later one can override an earlier. */
  readonly #edits: Edits;
  /** Edits that the form on screen does not reflect yet. */
  readonly #unseen = new Set<string>();
  /** Sent back on submitting, so that the server can refuse a dialog opened before the ship last sailed. */
  readonly #quote: string;
  #view?: FormView;
  #odds?: Odds;
  /** The id of the newest request. Replies and odds for any other are out of date. */
  #latest = "";
  #submitId = newRequestId();
  #submitting = false;
  #refusal: Text | null = null;
  #pause?: ReturnType<typeof setTimeout>;

  /** Ask the server first: a ship that is already under way gets its voyage window instead. */
  static async open(
    topic: FormTopic,
    openVoyage: OpenVoyage,
    edits: Edits = new Map(),
  ): Promise<FormWindow | undefined> {
    const id = newRequestId();
    let odds: Odds | undefined;
    const stop = listenForOdds((heard) => {
      if (heard.request === id) odds = heard;
    });
    try {
      const reply = await ask({ do: "form", ...topic, edits: Object.fromEntries(edits) }, id);
      if (reply.refusal) notify("warn", reply.refusal);
      if (reply.view) await openVoyage(reply.view.voyage);
      if (!reply.form) return undefined;
      const existing = opened.get(keyOf(topic));
      if (existing && existing.#quote !== reply.form.quote) await existing.close();
      const window = opened.get(keyOf(topic)) ?? new FormWindow(topic, openVoyage, edits, reply.form, id);
      opened.set(keyOf(topic), window);
      await window.show();
      if (window === existing) await window.#revise();
      else if (odds) window.#showOdds(odds);
      return window;
    } finally {
      stop();
    }
  }

  private constructor(topic: FormTopic, openVoyage: OpenVoyage, edits: Edits, view: FormView, id: string) {
    super({ position: { width: topic.form === "voyage" ? 860 : 480 } });
    this.#topic = topic;
    this.#openVoyage = openVoyage;
    this.#edits = edits;
    this.#view = view;
    this.#quote = view.quote;
    this.#latest = id;
  }

  override get title(): string {
    return this.#view ? say(this.#view.title) : "";
  }

  protected context() {
    const odds = this.#view?.odds && this.#odds;
    return {
      ...this.#view,
      prefix: this.id,
      charted: this.#topic.form === "voyage",
      chart: odds && oddsContext(odds),
      stale: odds && odds.request !== this.#latest,
      refusal: this.#refusal,
      submitting: this.#submitting,
    };
  }

  protected override listen() {
    this.element.addEventListener("input", (event) => this.#edit(event.target as HTMLInputElement));
    return [
      listenForOdds((odds) => this.#showOdds(odds)),
      () => clearTimeout(this.#pause),
      () => opened.delete(keyOf(this.#topic)),
    ];
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    return this.#unseen.has(field.name) || (field.type === "text" && field.matches(":focus"));
  }

  #showOdds(odds: Odds): void {
    if (odds.request !== this.#latest) return;
    this.#odds = odds;
    this.refresh();
  }

  #edit(field: HTMLInputElement): void {
    this.#edits.delete(field.name);
    this.#edits.set(field.name, field.type === "checkbox" ? field.checked : field.value);
    this.#unseen.add(field.name);
    this.#latest = "";
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#revise(), field.type === "text" ? TYPING_PAUSE_MS : 0);
  }

  async #revise(): Promise<void> {
    await this.#send(newRequestId(), false);
  }

  static async #onSubmit(this: FormWindow): Promise<void> {
    if (this.#submitting) return;
    clearTimeout(this.#pause);
    this.#submitting = true;
    this.refresh();
    const reply = await this.#send(this.#submitId, true);
    this.#submitting = false;
    // With no answer it may have gone through, so the next try keeps the id and cannot do it twice.
    if (!reply.unanswered) this.#submitId = newRequestId();
    if (reply.form || reply.refusal) {
      this.refresh();
      this.element?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    } else {
      formSaved.emit();
      await this.close();
    }
  }

  async #send(id: string, submit: boolean): Promise<Outcome> {
    this.#latest = id;
    const edits = Object.fromEntries(this.#edits);
    const reply = await ask({ do: "form", ...this.#topic, edits, submit, quote: this.#quote }, id);
    if (this.#latest !== id) return reply;
    this.#refusal = reply.refusal;
    if (reply.form) {
      this.#view = reply.form;
      this.#unseen.clear();
    } else if (reply.view && !submit) {
      await Promise.all([this.close(), this.#openVoyage(reply.view.voyage)]);
    }
    this.refresh();
    return reply;
  }
}

function listenForOdds(listener: (odds: Odds) => void): () => void {
  return answers.listen((message) => message.kind === "odds" && listener(message.odds));
}
