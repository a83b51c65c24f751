/** An actor's sheet, in either of Foundry's application frameworks. They offer different hooks. */
import { dragBy, place, raise } from "../applications/placement.js";
import { guardInstances } from "../guard.js";
import { host } from "../host.js";
import { element, icon } from "../html.js";
import { actorForm, replaceForm } from "./actor-form.js";
import { DocumentSheetV2, mayView } from "./document-sheet.js";

const POSITION = { width: 520, left: 110, top: 50 };

class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["actor"],
    position: POSITION,
    window: {
      icon: "fa-solid fa-user",
      controls: [{ icon: "fa-solid fa-gear", label: "Configure Sheet", action: "configureSheet" }],
    },
  };

  get actor() {
    return this.document;
  }

  get token() {
    return this.document.token;
  }

  async _renderHTML() {
    return actorForm(this.actor);
  }

  _replaceHTML(form, content) {
    replaceForm(content, form);
  }
}

class ActorSheet {
  #root = null;
  position = { ...POSITION };

  constructor(actor) {
    this.actor = actor;
    this.document = actor;
    this.object = actor;
    this.token = actor.token;
    this.id = `ActorSheet-${actor.uuid.replaceAll(".", "-")}`;
  }

  get rendered() {
    return this.#root !== null;
  }

  render(force = false) {
    if (!(this.rendered || force) || !mayView(this.actor)) return this;
    this.#root ??= this.#openWindow();
    replaceForm(this.#root.querySelector(".window-content"), actorForm(this.actor));
    place(this.#root, this.position);
    if (force) raise(this.#root);
    return this;
  }

  async close() {
    this.#root?.remove();
    this.#root = null;
    delete this.actor.apps[this.id];
  }

  #openWindow() {
    const buttons = [
      { label: "Close", class: "close", icon: "fa-solid fa-xmark", onclick: () => this.close() },
    ];
    Hooks.callAll("getActorSheetHeaderButtons", this, buttons);
    const links = buttons.map((button) =>
      element(
        "a",
        { class: `header-button control ${button.class}`, onclick: (event) => button.onclick(event) },
        icon(button.icon),
        game.i18n.localize(button.label),
      ),
    );
    const title = element("h4", { class: "window-title" }, this.actor.name);
    const header = element("header", { class: "window-header" }, title, links);
    const root = element(
      "div",
      {
        id: this.id,
        class: "app window-app sheet actor themed theme-light",
        onpointerdown: () => raise(root),
      },
      header,
      element("section", { class: "window-content" }),
    );
    dragBy(header, root, (position) => place(root, Object.assign(this.position, position)));
    document.body.append(root);
    this.actor.apps[this.id] = this;
    return root;
  }
}
guardInstances(ActorSheet);

export function actorSheetFor(actor) {
  return host.data.sheets === "v1" ? new ActorSheet(actor) : new ActorSheetV2({ document: actor });
}
