// The window for any form that the server lays out, the Navigate dialog among them.
import { newRequestId } from "../asking.ts";
import { CoursePicker } from "../chart/course.ts";
import { confirm } from "../confirm.ts";
import { onFileButton } from "../decks/media.ts";
import { keepUnfinished, unfinished } from "../decks/unfinished.ts";
import type { FillForm, FormView } from "../protocol.d.ts";
import { Signal } from "../signal.ts";
import { viewChanged } from "../views.ts";
import { notify, say, word } from "../words.ts";
import { askForForm, type Changes, type Edits, Filling, type FormTopic, TYPING_PAUSE_MS } from "./filling.ts";
import { mayBeOutdated, noteChange } from "./following.ts";
import { LiveWindow, partsOf } from "./live.ts";
import { oddsContext } from "./odds.ts";

/** It is passed in because the voyage window opens forms, and importing it here would make a circle. */
export type OpenVoyage = (voyage: string) => Promise<void>;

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
    actions: {
      danger: FormWindow.#onDanger,
      course: FormWindow.#onCourse,
      discard: FormWindow.#onDiscard,
      file: onFileButton,
    },
  };
  static override PARTS = partsOf("form");

  protected readonly template = "form";
  readonly #filling: Filling;
  readonly #course = new CoursePicker({
    change: (changes) => this.#change(changes),
    pending: (path) => (this.#filling.unseen.has(path) ? this.#filling.edits.get(path) : undefined),
    refresh: () => this.refresh(),
  });
  /** The width that suits the form, which changes when it gains or loses its map. */
  #width: number;
  /** Whether it opened with what had been typed into it before, and never saved. */
  #resumed: boolean;

  /** Ask the server first: a ship that is already under way gets its voyage window instead. */
  static async open(
    topic: FormTopic,
    openVoyage: OpenVoyage,
    edits: Edits = unfinished(topic),
  ): Promise<FormWindow | undefined> {
    const id = newRequestId();
    const reply = await askForForm(topic, edits, id);
    if (reply.refusal) notify("warn", reply.refusal);
    if (reply.view) await openVoyage(reply.view.voyage);
    if (!reply.form) return undefined;
    const existing = opened.get(keyOf(topic));
    if (existing && existing.#filling.quote !== reply.form.quote) await existing.close();
    const window = opened.get(keyOf(topic)) ?? new FormWindow(topic, edits, reply.form, id);
    opened.set(keyOf(topic), window);
    await window.show();
    if (window === existing) window.#change(Object.fromEntries(edits));
    return window;
  }

  private constructor(topic: FormTopic, edits: Edits, view: FormView, request: string) {
    super({ position: { width: widthOf(topic, view) } });
    this.#width = widthOf(topic, view);
    this.#resumed = unfinished(topic).size > 0;
    this.#filling = new Filling(topic, edits, view, () => this.refresh());
    this.#filling.expectOdds(request, view);
  }

  override get title(): string {
    return say(this.#filling.view.title);
  }

  protected context() {
    const { topic, view, odds, refusal, submitting } = this.#filling;
    const latest = view.odds && odds.latest;
    return {
      ...view,
      prefix: this.id,
      charted: topic.form === "voyage",
      ...(latest && latest.type === "no_odds" && { odds: false, no_odds: latest.reason }),
      chart: latest && latest.type === "odds" && oddsContext(latest),
      course: this.#course.context(view.course, view.odds ? odds : undefined),
      stale: latest && odds.stale,
      refusal,
      resumed: this.#resumed,
      submitting,
    };
  }

  protected override listen() {
    const { topic } = this.#filling;
    this.element.addEventListener("input", (event) => this.#edit(event.target as HTMLInputElement));
    return [
      mayBeOutdated.listen(() => this.#filling.follow()),
      viewChanged.listen(({ view, previous }) => {
        const moved = view.revision !== previous?.revision;
        if (moved && (view.voyage === topic.voyage || view.subject === topic.subject)) noteChange();
      }),
      () => {
        this.#filling.stop();
        this.#course.destroy();
        opened.delete(keyOf(topic));
      },
    ];
  }

  protected override drawn(): void {
    const width = widthOf(this.#filling.topic, this.#filling.view);
    if (width !== this.#width) this.setPosition({ width });
    this.#width = width;
    this.#course.drawn(this.element);
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    const { unseen, edits } = this.#filling;
    return (
      unseen.has(field.name) || (edits.has(field.name) && field.matches(":is([type=text], textarea):focus"))
    );
  }

  #edit({ name, type, checked, value }: HTMLInputElement): void {
    this.#change(
      { [name]: type === "checkbox" ? checked : value },
      type.startsWith("text") ? TYPING_PAUSE_MS : 0,
    );
  }

  #change(changes: Changes, pauseMs = 0): void {
    this.#filling.change(changes, pauseMs);
    keepUnfinished(this.#filling.topic, this.#filling.edits);
  }

  static async #onSubmit(this: FormWindow, event: Event): Promise<void> {
    if ((event as SubmitEvent).submitter?.hidden) return;
    await this.#submit(Object.fromEntries(this.#filling.edits));
  }

  static #onCourse(this: FormWindow, _event: Event, { dataset }: HTMLElement): void {
    this.#course.press(dataset);
  }

  static async #onDiscard(this: FormWindow): Promise<void> {
    if (!(await confirm(word("decks.discard"), word("decks.discard_sure")))) return;
    this.#resumed = false;
    this.#change(Object.fromEntries([...this.#filling.edits.keys()].map((path) => [path, undefined])));
  }

  static async #onDanger(this: FormWindow): Promise<void> {
    const { danger } = this.#filling.view;
    if (danger && (await confirm(say(danger.label), say(danger.question))))
      await this.#submit({ [danger.path]: true });
  }

  async #submit(edits: FillForm["edits"]): Promise<void> {
    const reply = await this.#filling.submit(edits);
    if (reply === "overtaken") return;
    if (reply === "turned down")
      return this.element?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    keepUnfinished(this.#filling.topic, new Map());
    if (reply.view) departed.emit(reply.view.voyage);
    await this.close();
  }
}
