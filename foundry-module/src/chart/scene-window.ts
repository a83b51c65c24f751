// The GM's window for tying the chart to a scene.
import { LiveWindow, partsOf } from "../windows/live.ts";
import { edit } from "./edits.ts";
import { notesOf, pictureOf, sceneOf, tieTo } from "./scene.ts";
import { chartNow, followChart } from "./state.ts";

let only: SceneWindow | undefined;

export class SceneWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "voidhelm-scene",
    window: { title: "VOIDHELM.scene.title", icon: "fa-solid fa-map" },
    position: { width: 440 },
    actions: {
      tie: () => only?.tie(),
      untie: async () => (await edit({ edit: "untie_scene" })) && only?.close(),
    },
  };
  static override PARTS = partsOf("scene");

  protected readonly template = "scene";
  #chosen = chartNow()?.scene;
  /** Taking a tied scene's notes again would bring back places that the GM has since removed or renamed. */
  #withNotes = !chartNow()?.scene;

  static async open(): Promise<void> {
    only ??= new SceneWindow();
    await only.show();
  }

  get #scene(): Scene | undefined {
    return sceneOf(this.#chosen) ?? game.scenes.contents[0];
  }

  protected context() {
    const scene = this.#scene;
    const notes = scene ? notesOf(scene) : [];
    const tied = chartNow()?.scene;
    return {
      ruleset: chartNow()?.ruleset,
      scenes: game.scenes.map(({ uuid, name }) => ({ uuid, name, chosen: uuid === scene?.uuid })),
      picture: scene && pictureOf(scene),
      notes: notes.length,
      hidden: notes.filter(({ hidden }) => hidden).length,
      withNotes: this.#withNotes,
      tied,
      again: tied === scene?.uuid,
      gone: tied && !sceneOf(tied),
    };
  }

  protected override listen() {
    this.element.addEventListener("change", ({ target }) => {
      const { name, value, checked } = target as HTMLInputElement;
      if (name === "scene") this.#chosen = value;
      else this.#withNotes = checked;
      this.refresh();
    });
    return [
      followChart(() => this.refresh()),
      () => {
        only = undefined;
      },
    ];
  }

  async tie(): Promise<void> {
    // The scene that is shown may have been deleted since, and another must not be tied in its place.
    const scene = sceneOf(this.element.querySelector<HTMLSelectElement>("[name=scene]")?.value);
    if (scene && (await edit(tieTo(scene, this.#withNotes)))) await this.close();
    else this.refresh();
  }
}
