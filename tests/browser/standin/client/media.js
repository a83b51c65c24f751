/** Choosing a file and playing a sound. The stand-in has no files to list and makes no noise. */
import { ApplicationV2 } from "./applications/application.js";
import { onlyKnownKeys, unknown } from "./guard.js";
import { element } from "./html.js";

const FILE_TYPES = ["image", "audio", "video", "text", "imagevideo", "font", "folder", "any"];

/** Like Foundry's, it has a box for the selected path. */
export class FilePicker extends ApplicationV2 {
  static implementation = FilePicker;
  static DEFAULT_OPTIONS = {
    id: "file-picker",
    tag: "form",
    window: { title: "File Browser", contentClasses: ["standard-form"] },
    position: { width: 420 },
    form: { handler: FilePicker.#onSubmit, closeOnSubmit: true },
  };

  constructor({ type = "any", current = "", callback = null, ...others } = {}) {
    super();
    onlyKnownKeys("the FilePicker option", others, []);
    if (!FILE_TYPES.includes(type)) throw unknown(`the FilePicker type "${type}"`);
    Object.assign(this, { type, request: current, callback });
  }

  browse() {
    return this.render({ force: true });
  }

  async _renderHTML() {
    return [
      element("input", { type: "text", name: "file", value: this.request, "aria-label": "Selected" }),
      element("button", { type: "submit" }, "Select File"),
    ];
  }

  _replaceHTML(parts, content) {
    content.replaceChildren(...parts);
  }

  static #onSubmit(_event, form) {
    this.callback?.(form.elements.file.value, this);
  }
}

window.soundsPlayed = [];

export const AudioHelper = {
  async play(data, socketOptions = false) {
    onlyKnownKeys("the AudioHelper.play option", data, ["src", "volume", "loop", "channel"]);
    if (socketOptions) throw unknown("playing a sound on other clients");
    window.soundsPlayed.push(data.src);
  },
};
