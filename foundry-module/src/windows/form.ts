// Any form that the server lays out, the Navigate dialog among them. Only the edits are sent back.
import { ask, newRequestId, type Outcome } from "../asking.ts";
import { CoursePicker } from "../chart/course.ts";
import type { Changes } from "../chart/course-choices.ts";
import { confirm } from "../confirm.ts";
import { onFileButton } from "../decks/media.ts";
import { keepUnfinished, unfinished } from "../decks/unfinished.ts";
import type { FillForm, FormView, Text } from "../protocol.d.ts";
import { Signal } from "../signal.ts";
import { viewChanged } from "../views.ts";
import { notify, plain, say, word } from "../words.ts";
import { mayBeOutdated, noteChange } from "./following.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { oddsContext } from "./odds.ts";
import { OddsWait } from "./odds-wait.ts";

export type FormTopic = Pick<FillForm, "form" | "subject" | "voyage">;
export type Edits = Map<string, string | boolean>;
/** It is passed in because the voyage window opens forms, and importing it here would make a circle. */
export type OpenVoyage = (voyage: string) => Promise<void>;

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 4000;
/** It lets the server tell this tab's dialog from the same user's in another. */
const TAB = foundry.utils.randomID();

/** A form has started this voyage. */
export const departed = new Signal<string>();

const opened = new Map<string, FormWindow>();
const keyOf = ({ form, subject, voyage }: FormTopic) => `${form} ${subject ?? ""} ${voyage ?? ""}`;
const widthOf = ({ form }: FormTopic, { course }: FormView) =>
  course ? 1140 : form === "voyage" ? 860 : 480;

export class FormWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-form-{id}",
    classes: ["voidhelm-form"],
    tag: "form",
    form: { handler: FormWindow.#onSubmit, closeOnSubmit: false },
    position: { width: 480 },
    actions: {
      danger: FormWindow.#onDanger,
      course: FormWindow.#onCourse,
      discard: FormWindow.#onDiscard,
      file: onFileButton,
    },
  };
  static override PARTS = partsOf("form");

  protected readonly template = "form";
  readonly #topic: FormTopic;
  /** In the order that they were made, since a later one can override an earlier. */
  readonly #edits: Edits;
  /** Edits that the form on screen does not reflect yet. */
  readonly #unseen = new Set<string>();
  /** Sent back on submitting, so that the server can refuse a dialog opened before the ship last sailed. */
  readonly #quote: string;
  readonly #odds = new OddsWait(
    () => this.refresh(),
    () => this.#follow(),
  );
  readonly #course = new CoursePicker({
    change: (changes) => this.#change(changes),
    pending: (path) => (this.#unseen.has(path) ? this.#edits.get(path) : undefined),
    refresh: () => this.refresh(),
  });
  #view: FormView;
  /** The id of the newest request. Replies to any other are out of date. */
  #latest = "";
  #submitId = newRequestId();
  #submitting = false;
  /** Whether the window shows why a submit failed, which stays until something changes. */
  #turnedDown = false;
  #refusal: Text | null = null;
  /** Whether it opened with what had been typed into it before, and never saved. */
  #resumed: boolean;
  #nextRequest?: ReturnType<typeof setTimeout>;

  /** Ask the server first: a ship that is already under way gets its voyage window instead. */
  static async open(
    topic: FormTopic,
    openVoyage: OpenVoyage,
    edits: Edits = unfinished(topic),
  ): Promise<FormWindow | undefined> {
    const id = newRequestId();
    const reply = await ask({ do: "form", ...topic, edits: Object.fromEntries(edits), tab: TAB }, id);
    if (reply.refusal) notify("warn", reply.refusal);
    if (reply.view) await openVoyage(reply.view.voyage);
    if (!reply.form) return undefined;
    const existing = opened.get(keyOf(topic));
    if (existing && existing.#quote !== reply.form.quote) await existing.close();
    const window = opened.get(keyOf(topic)) ?? new FormWindow(topic, edits, reply.form, id);
    opened.set(keyOf(topic), window);
    await window.show();
    if (window === existing) window.#change(Object.fromEntries(edits));
    return window;
  }

  private constructor(topic: FormTopic, edits: Edits, view: FormView, id: string) {
    super({ position: { width: widthOf(topic, view) } });
    this.#topic = topic;
    this.#edits = edits;
    this.#resumed = unfinished(topic).size > 0;
    this.#view = view;
    this.#quote = view.quote;
    this.#expectOdds(id, view);
  }

  override get title(): string {
    return say(this.#view.title);
  }

  protected context() {
    const odds = this.#view.odds && this.#odds.latest;
    return {
      ...this.#view,
      prefix: this.id,
      charted: this.#topic.form === "voyage",
      ...(odds && odds.type === "no_odds" && { odds: false, no_odds: odds.reason }),
      chart: odds && odds.type === "odds" && oddsContext(odds),
      course: this.#course.context(this.#view.course, this.#view.odds ? this.#odds : undefined),
      stale: odds && this.#odds.stale,
      refusal: this.#refusal,
      resumed: this.#resumed,
      submitting: this.#submitting,
    };
  }

  protected override listen() {
    const { subject, voyage } = this.#topic;
    this.element.addEventListener("input", (event) => this.#edit(event.target as HTMLInputElement));
    return [
      mayBeOutdated.listen(() => this.#follow()),
      viewChanged.listen(({ view, previous }) => {
        const moved = view.revision !== previous?.revision;
        if (moved && (view.voyage === voyage || view.subject === subject)) noteChange();
      }),
      () => {
        this.#latest = "";
        clearTimeout(this.#nextRequest);
        this.#odds.stop();
        this.#course.destroy();
        opened.delete(keyOf(this.#topic));
      },
    ];
  }

  protected override drawn(): void {
    this.#course.drawn(this.element);
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    return (
      this.#unseen.has(field.name) ||
      (this.#edits.has(field.name) && field.matches(":is([type=text], textarea):focus"))
    );
  }

  #edit({ name, type, checked, value }: HTMLInputElement): void {
    this.#change(
      { [name]: type === "checkbox" ? checked : value },
      type.startsWith("text") ? TYPING_PAUSE_MS : 0,
    );
  }

  #change(changes: Changes, pauseMs = 0): void {
    for (const [path, value] of Object.entries(changes)) {
      this.#edits.delete(path);
      if (value !== undefined) this.#edits.set(path, value);
      this.#unseen.add(path);
    }
    keepUnfinished(this.#topic, this.#edits);
    this.#latest = "";
    this.#turnedDown = false;
    this.#odds.outdate();
    this.#followIn(pauseMs);
  }

  #expectOdds(request: string, { odds, course }: FormView): void {
    const ways = course?.ways.map(({ key }) => key);
    if (odds) this.#odds.expect(request, course?.chosen, ways);
  }

  #followIn(ms: number): void {
    clearTimeout(this.#nextRequest);
    this.#nextRequest = setTimeout(() => this.#follow(), ms);
  }

  /** Ask for the form as it is now, and go on asking while there is no answer. */
  async #follow(): Promise<void> {
    if (this.#submitting) return this.#followIn(TYPING_PAUSE_MS);
    clearTimeout(this.#nextRequest);
    const id = newRequestId();
    const { form, view, refusal } = await this.#send(id, { edits: Object.fromEntries(this.#edits) });
    if (this.#latest !== id) return;
    if (form && form.basis !== this.#view.basis) this.#turnedDown = false;
    if (!this.#turnedDown) {
      this.#refusal = view ? plain(word("form.under_way")) : refusal;
      if (form) this.#display(form);
    }
    if (form) this.#expectOdds(id, form);
    if (refusal) this.#followIn(RETRY_MS);
    this.refresh();
  }

  #display(form: FormView): void {
    if (form.basis !== this.#view.basis) this.#odds.outdate();
    if (!form.course !== !this.#view.course) this.setPosition({ width: widthOf(this.#topic, form) });
    this.#view = form;
    this.#unseen.clear();
  }

  static async #onSubmit(this: FormWindow, event: Event): Promise<void> {
    if ((event as SubmitEvent).submitter?.hidden) return;
    await this.#submit(Object.fromEntries(this.#edits));
  }

  static #onCourse(this: FormWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#course.press(dataset);
  }

  static async #onDiscard(this: FormWindow): Promise<void> {
    if (!(await confirm(word("decks.discard"), word("decks.discard_sure")))) return;
    this.#resumed = false;
    this.#change(Object.fromEntries([...this.#edits.keys()].map((path) => [path, undefined])));
  }

  static async #onDanger(this: FormWindow): Promise<void> {
    const { danger } = this.#view;
    if (danger && (await confirm(say(danger.label), say(danger.question))))
      await this.#submit({ [danger.path]: true });
  }

  async #submit(edits: FillForm["edits"]): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    this.refresh();
    const id = this.#submitId;
    const { form, view, refusal, unanswered } = await this.#send(id, { edits, submit: true });
    this.#submitting = false;
    // With no answer it may have gone through, so the next try keeps the id and cannot do it twice.
    if (!unanswered) this.#submitId = newRequestId();
    if (!form && !refusal) {
      keepUnfinished(this.#topic, new Map());
      if (view) departed.emit(view.voyage);
      await this.close();
      return;
    }
    if (this.#latest !== id) return;
    this.#refusal = refusal;
    this.#turnedDown = true;
    if (form) this.#display(form);
    // Submitting has cancelled any forecast that was running.
    if (this.#view.odds) this.#followIn(0);
    this.refresh();
    this.element?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }

  #send(id: string, filled: Pick<FillForm, "edits" | "submit">): Promise<Outcome> {
    this.#latest = id;
    this.#odds.stop();
    const shown = { quote: this.#quote, basis: this.#view.basis };
    return ask({ do: "form", ...this.#topic, ...filled, ...shown, tab: TAB }, id);
  }
}
