// The GM imports a chart, after seeing what the files hold.

import { ask } from "../asking.ts";
import { readFiles } from "../files.ts";
import { link } from "../link.ts";
import type { ChartReport, ImportChart } from "../protocol.d.ts";
import { LiveWindow, partsOf } from "../windows/live.ts";
import { notify, say, word } from "../words.ts";
import { chartNow } from "./state.ts";

type Pair = [number, number];

let only: ImportWindow | undefined;

export class ImportWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-import",
    window: { title: "VOIDHELM.import.title", icon: "fa-solid fa-file-import" },
    position: { width: 520 },
    actions: { confirm: ImportWindow.#onConfirm },
  };
  static override PARTS = partsOf("import");

  protected readonly template = "import";
  #files: ImportChart["files"] | null = null;
  #report: ChartReport | null = null;
  #problem = "";
  #busy = false;
  #onImported = () => {};

  static async open(onImported: () => void): Promise<void> {
    only ??= new ImportWindow();
    only.#onImported = onImported;
    await only.show();
  }

  protected context() {
    const report = this.#report;
    return {
      ruleset: chartNow()?.ruleset,
      names: this.#files?.map((file) => file.name).join(", "),
      problem: this.#problem,
      busy: this.#busy,
      report,
      sketch: report && sketchOf(report),
    };
  }

  protected override listen() {
    const { element } = this;
    const picker = () => element.querySelector<HTMLInputElement>("[type=file]");
    element.addEventListener("click", ({ target }) => {
      if ((target as Element).matches("[data-choose]")) picker()?.click();
    });
    element.addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      void this.#preview([...(input.files ?? [])]);
      // Or choosing the same file again, once it is mended, would not count as a change.
      input.value = "";
    });
    element.addEventListener("dragover", (event) => event.preventDefault());
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#preview([...(event.dataTransfer?.files ?? [])]);
    });
    return [
      () => {
        only = undefined;
      },
    ];
  }

  async #preview(chosen: File[]): Promise<void> {
    if (!chosen.length || this.#busy) return;
    this.#files = this.#report = null;
    this.#problem = "";
    const { files, problem } = await readFiles(chosen);
    this.#problem = problem;
    if (!problem) {
      this.#files = files as ImportChart["files"];
      this.#report = await this.#send(this.#files, false);
    }
    this.refresh();
  }

  static async #onConfirm(this: ImportWindow): Promise<void> {
    if (this.#busy || !this.#files) return;
    const done = await this.#send(this.#files, true);
    if (!done) return this.refresh();
    notify("info", word("import.done", { name: done.name }));
    this.#onImported();
    await this.close();
  }

  /** Gives null if there was a problem. A tab that is not connected would ask over the module socket. */
  async #send(files: ImportChart["files"], confirm: boolean): Promise<ChartReport | null> {
    this.#problem = link.online ? "" : word("unanswered.not_connected");
    if (this.#problem) return null;
    this.#busy = true;
    this.refresh();
    const { refusal, report } = await ask({ do: "import_chart", files, confirm });
    this.#busy = false;
    this.#problem = refusal ? say(refusal) : (report?.problem ?? "");
    return this.#problem ? null : report;
  }
}

/** SVG paths of the places and the lanes, in a box that fits them. */
function sketchOf(report: ChartReport) {
  const [points, lines] = [report.points as Pair[], report.lines as Pair[]];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = Math.max(width, height) / 25 || 1;
  return {
    box: [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" "),
    places: points.map((point) => `M${point}h0`).join(""),
    lanes: lines.map(([start, end]) => `M${points[start]}L${points[end]}`).join(""),
    dot: Math.max(1.5, Math.min(7, 60 / Math.sqrt(points.length))),
  };
}
