// One person's filling in of a form that the server lays out. Only the edits are sent, and the server answers
// each change with the form as it then is.
import { ask, newRequestId, type Outcome } from "../asking.ts";
import type { FillForm, FormView, Text } from "../protocol.d.ts";
import { plain, word } from "../words.ts";
import { OddsWait } from "./odds-wait.ts";

export type FormTopic = Pick<FillForm, "form" | "subject" | "voyage">;
export type Edits = Map<string, string | boolean>;
/** Edits by path. One that is undefined is taken back. */
export type Changes = Record<string, string | boolean | undefined>;

export const TYPING_PAUSE_MS = 400;
const RETRY_MS = 4000;
/** It lets the server tell this tab's dialog from the same user's in another. */
const TAB = foundry.utils.randomID();

export const askForForm = (topic: FormTopic, edits: Edits, id: string) =>
  ask({ do: "form", ...topic, edits: Object.fromEntries(edits), tab: TAB }, id);

export class Filling {
  readonly topic: FormTopic;
  /** In the order that they were made, since a later one can override an earlier. */
  readonly edits: Edits;
  /** The paths of edits that `view` does not reflect yet. */
  readonly unseen = new Set<string>();
  /** Sent back on submitting, so that the server can refuse a dialog opened before the ship last sailed. */
  readonly quote: string;
  readonly odds: OddsWait;
  view: FormView;
  refusal: Text | null = null;
  submitting = false;
  readonly #changed: () => void;
  /** The id of the newest request. Replies to any other are out of date. */
  #latest = "";
  #submitId = newRequestId();
  /** Whether `view` and `refusal` say why a submit failed, which stays until something changes. */
  #turnedDown = false;
  #nextRequest?: ReturnType<typeof setTimeout>;

  /** `changed` is called whenever there is something new to show. */
  constructor(topic: FormTopic, edits: Edits, view: FormView, changed: () => void) {
    this.topic = topic;
    this.edits = edits;
    this.view = view;
    this.quote = view.quote;
    this.#changed = changed;
    this.odds = new OddsWait(changed, () => this.follow());
  }

  /** The odds of `form` come later, under the id of the request that it answered. */
  expectOdds(request: string, { odds, course }: FormView): void {
    const ways = course?.ways.map(({ key }) => key);
    if (odds) this.odds.expect(request, course?.chosen, ways);
  }

  change(changes: Changes, pauseMs = 0): void {
    for (const [path, value] of Object.entries(changes)) {
      this.edits.delete(path);
      if (value !== undefined) this.edits.set(path, value);
      this.unseen.add(path);
    }
    this.#latest = "";
    this.#turnedDown = false;
    this.odds.outdate();
    this.#followIn(pauseMs);
  }

  /** Ask for the form as it is now, and go on asking while there is no answer. */
  async follow(): Promise<void> {
    if (this.submitting) return this.#followIn(TYPING_PAUSE_MS);
    clearTimeout(this.#nextRequest);
    const id = newRequestId();
    const { form, view, refusal } = await this.#send(id, { edits: Object.fromEntries(this.edits) });
    if (this.#latest !== id) return;
    if (form && form.basis !== this.view.basis) this.#turnedDown = false;
    if (!this.#turnedDown) {
      this.refusal = view ? plain(word("form.under_way")) : refusal;
      if (form) this.#adopt(form);
    }
    if (form) this.expectOdds(id, form);
    if (refusal) this.#followIn(RETRY_MS);
    this.#changed();
  }

  /** The reply if the form was accepted. With "turned down", `view` and `refusal` say why it was not. */
  async submit(edits: FillForm["edits"]): Promise<Outcome | "turned down" | "overtaken"> {
    if (this.submitting) return "overtaken";
    this.submitting = true;
    this.#changed();
    const id = this.#submitId;
    const reply = await this.#send(id, { edits, submit: true });
    this.submitting = false;
    // With no answer it may have gone through, so the next try keeps the id and cannot do it twice.
    if (!reply.unanswered) this.#submitId = newRequestId();
    if (!reply.form && !reply.refusal) return reply;
    if (this.#latest !== id) return "overtaken";
    this.refusal = reply.refusal;
    this.#turnedDown = true;
    if (reply.form) this.#adopt(reply.form);
    // Submitting has cancelled any forecast that was running.
    if (this.view.odds) this.#followIn(0);
    this.#changed();
    return "turned down";
  }

  stop(): void {
    this.#latest = "";
    clearTimeout(this.#nextRequest);
    this.odds.stop();
  }

  #followIn(ms: number): void {
    clearTimeout(this.#nextRequest);
    this.#nextRequest = setTimeout(() => this.follow(), ms);
  }

  #adopt(form: FormView): void {
    if (form.basis !== this.view.basis) this.odds.outdate();
    this.view = form;
    this.unseen.clear();
  }

  #send(id: string, filled: Pick<FillForm, "edits" | "submit">): Promise<Outcome> {
    this.#latest = id;
    this.odds.stop();
    const shown = { quote: this.quote, basis: this.view.basis };
    return ask({ do: "form", ...this.topic, ...filled, ...shown, tab: TAB }, id);
  }
}
