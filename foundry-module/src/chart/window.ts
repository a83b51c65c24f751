// The star chart's own window: the map, a panel about what is selected, and the GM's tools.
import { ask } from "../asking.ts";
import { decksWanted } from "../decks/wanted.ts";
import { openJournal } from "../journals.ts";
import { link } from "../link.ts";
import type { FleetRow } from "../protocol.d.ts";
import { mayBeOutdated } from "../windows/following.ts";
import { LiveWindow, partsOf } from "../windows/live.ts";
import { openForm } from "../windows/open-form.ts";
import { VoyageWindow } from "../windows/voyage.ts";
import { notify, word } from "../words.ts";
import { type Desk, Editor, TOOLS, type Tool } from "./editor.ts";
import { edit, openFields, putShip, rename } from "./edits.ts";
import { exportChart } from "./export.ts";
import { ImportWindow } from "./import-window.ts";
import { acceptJournals } from "./journal.ts";
import { bindKeys } from "./map/keys.ts";
import { panelContext } from "./panel.ts";
import { SceneWindow } from "./scene-window.ts";
import { StarMap } from "./star-map.ts";
import { chartNow, chartRefusal, followChart, loadChart } from "./state.ts";

const WIDEST_PX = 1280;
// Room for the scene controls and the sidebar, where the cards of a voyage and the journal are.
const BESIDE_PX = 410;

let only: ChartWindow | undefined;

export class ChartWindow extends LiveWindow implements Desk {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-chart",
    window: { icon: "fa-solid fa-map", resizable: true },
    position: { left: 100, top: 50, height: 740 },
  };
  static override PARTS = partsOf("chart");

  protected readonly template = "chart";
  tool: Tool = "look";
  selected = "";
  inSecret = false;
  #map?: StarMap;
  #editor?: Editor;
  #fleet: FleetRow[] = [];
  #shipToPut = "";

  /** With a ship's id, it shows that ship and the way before it. */
  static async open(ship?: string): Promise<void> {
    const chart = await loadChart();
    const refusal = chartRefusal();
    if (!chart && refusal) return notify("warn", refusal);
    only ??= new ChartWindow({ position: { width: Math.min(WIDEST_PX, innerWidth - BESIDE_PX) } });
    const window = await only.show();
    window.drawn();
    if (ship) window.#showShip(ship);
  }

  override get title(): string {
    const name = chartNow()?.name;
    return name ? word("chart.named", { name }) : word("chart.title");
  }

  select(id: string): void {
    this.selected = id;
    this.#map?.select(id);
    this.refresh();
  }

  askName(): void {
    const box = this.element?.querySelector<HTMLInputElement>("[name=name]");
    box?.focus();
    box?.select();
  }

  protected context() {
    const chart = chartNow();
    const editing = Boolean(chart?.private);
    const laneStart = this.#editor?.laneStart;
    return {
      ...chart,
      ...(chart && panelContext(chart, this.selected, this.#fleet)),
      editing,
      inSecret: this.inSecret,
      shipToPut: this.#shipToPut,
      unpaired: game.user.isGM && !editing && !link.online,
      empty: !chart?.places.size && this.tool === "look",
      tool: this.tool,
      tools: TOOLS.map((key) => ({ key, label: word(`chart.tool.${key}`), chosen: key === this.tool })),
      hint: laneStart
        ? word("chart.hint.lane_from", { place: laneStart.name })
        : word(`chart.hint.${this.tool}`),
    };
  }

  protected override listen() {
    const { element } = this;
    element.addEventListener("click", (event) => {
      const button = (event.target as Element).closest<HTMLElement>("[data-chart]");
      // By the second half of a double click, another button may be under the pointer.
      if (button && (event.detail < 2 || "repeats" in button.dataset)) void this.#press(button.dataset);
    });
    element.addEventListener("change", ({ target }) => this.#change(target as HTMLInputElement));
    bindKeys(element, (event) => this.#actionFor(event));
    void this.#askForFleet();
    return [
      followChart(() => this.refresh()),
      mayBeOutdated.listen(() => this.#askForFleet()),
      () => {
        this.#map?.destroy();
        only = undefined;
      },
    ];
  }

  protected override drawn(): void {
    const element = this.element.querySelector<HTMLElement>(".voidhelm-map");
    if (!element || element === this.#map?.element) return;
    this.#map?.destroy();
    const map = new StarMap(element, {
      onPick: (place) => (this.#editor ? this.#editor.pick(place) : this.select(place)),
      onMiss: (hit) => (this.#editor ? this.#editor.miss(hit) : this.select(hit.segment?.lane.id ?? "")),
    });
    this.#map = map;
    map.select(this.selected);
    if (!game.user.isGM) return;
    this.#editor = new Editor(map, this);
    acceptJournals(map, this.#editor, (id) => this.select(id));
    map.surface.addEventListener("dblclick", () => this.tool === "look" && openFields(this.selected));
  }

  async #askForFleet(): Promise<void> {
    this.#fleet = (await ask({ do: "look" })).fleet ?? this.#fleet;
    this.refresh();
  }

  #showShip(id: string): void {
    const ship = chartNow()?.ships.find((each) => each.id === id);
    if (ship) this.#map?.frame([ship.position.place, ship.position.towards, ...ship.ahead]);
  }

  #showAll(): void {
    this.#use("look");
    this.#map?.frame([...(chartNow()?.places.keys() ?? [])]);
  }

  #use(tool: Tool): void {
    this.tool = tool;
    this.#editor?.reset();
    this.refresh();
    this.#map?.surface.focus();
  }

  /** The button that was pressed goes with the panel that it was in, so the keyboard moves to the new one. */
  #goTo(id: string): void {
    const place = chartNow()?.places.get(id);
    this.select(id);
    if (place && this.#map) {
      this.#map.cursor = place;
      this.#map.camera.reveal(place);
    }
    this.element.querySelector<HTMLElement>(".voidhelm-panel")?.focus();
  }

  #press({ chart: action = "", value = "" }: DOMStringMap): unknown {
    const { selected } = this;
    const actions: Record<string, () => unknown> = {
      tool: () => this.#use(value as Tool),
      select: () => this.#goTo(value),
      ship: () => this.#showShip(value),
      voyage: () => VoyageWindow.open(value),
      navigate: () => openForm({ form: "voyage", subject: value }, new Map([["chart.to", selected]])),
      journal: async () => (await openJournal(value)) || notify("warn", word("chart.journal_gone")),
      fields: () => openFields(selected),
      decks: () => decksWanted.emit({ onChart: { id: selected, name: value } }),
      form: () => openForm({ form: value }),
      scene: () => SceneWindow.open(),
      hide: () => edit({ edit: "hide", id: selected }),
      reveal: () => edit({ edit: "reveal", id: selected }),
      put: () => putShip(this.element, selected, value === "adrift"),
      remove: async () => (await edit({ edit: "remove", id: selected })) && this.#map?.surface.focus(),
      starter: async () => (await edit({ edit: "starter", key: value })) && this.#use("look"),
      import: () => ImportWindow.open(() => this.#showAll()),
      export: exportChart,
      undo: () => chartNow()?.undo && edit({ edit: "undo" }),
      redo: () => chartNow()?.redo && edit({ edit: "redo" }),
    };
    return actions[action]?.();
  }

  /** Each field names its own place, since a click that selects another is what ends the typing. */
  async #change({ name, value, checked, dataset: { place } }: HTMLInputElement): Promise<void> {
    if (name === "inSecret") this.inSecret = checked;
    if (name === "ship") this.#shipToPut = value;
    if (!place) return;
    await (name === "journal" ? edit({ edit: "link_journal", place, journal: value }) : rename(place, value));
    this.refresh();
  }

  protected override isBeingEdited(field: HTMLInputElement): boolean {
    return field.name === "name" && super.isBeingEdited(field);
  }

  #actionFor({ key, target, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => unknown) | undefined {
    if (target instanceof HTMLInputElement && target.type !== "checkbox") {
      if (target.name !== "name" || !["Enter", "Escape"].includes(key)) return undefined;
      return () => {
        if (key === "Escape") target.value = target.defaultValue;
        this.#map?.surface.focus();
      };
    }
    if (key === "Escape" && (this.selected || this.tool !== "look")) {
      return () => {
        this.#use(this.selected ? this.tool : "look");
        this.select("");
      };
    }
    const turn = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    return turn && (ctrlKey || metaKey) && chartNow()?.private
      ? () => this.#press({ chart: turn })
      : undefined;
  }
}
