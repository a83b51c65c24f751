import { clean, element, icon, parse } from "../html.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./form-data.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  /** Resolves to the button's result, or its action if it has none, or null if the dialog is dismissed. */
  static wait({ rejectClose = false, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await options.submit?.(result, dialog);
        resolve(result);
      };
      const close = (event, dialog) => {
        const result = options.close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      };
      new DialogV2({ ...options, submit, close }).render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    const position = { width: 400, ...options.position };
    return DialogV2.wait({ ...options, position, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    const answer = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    const position = { width: 400, ...options.position };
    return DialogV2.wait({ ...options, position, buttons: [answer, ...buttons] });
  }

  static input({ ok, ...options } = {}) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return DialogV2.prompt({ ...options, ok: { callback, ...ok } });
  }

  /** A string is cleaned. A div is trusted, but only its HTML is used, so its listeners are lost. */
  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (!buttons?.length) throw new Error("You must define at least one entry in config.buttons");
    if (typeof content !== "string" && (content.tagName !== "DIV" || content.attributes.length)) {
      throw new Error("config.content must be a string, or a div with no attributes");
    }
    const html = typeof content === "string" ? clean(content) : content.innerHTML;
    return element(
      "form",
      { class: "dialog-form standard-form", autocomplete: "off", onsubmit: (event) => this.#submit(event) },
      element("div", { class: "dialog-content standard-form" }, parse(html)),
      element("footer", { class: "form-footer" }, buttons.map(renderButton)),
    );
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.setPosition({ left: undefined, top: undefined, ...this.options.position });
  }

  async _onRender() {
    this.options.render?.(new Event("render"), this);
  }

  _onClose() {
    this.options.close?.(new Event("close"), this);
  }

  _runAction(name, event, target) {
    if (!target.matches(".dialog-form > .form-footer > button")) return super._runAction(name, event, target);
    if (target.type !== "submit") this.#submit(event, target);
  }

  async #submit(event, target = event.submitter) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
  }
}

function renderButton(button) {
  return element(
    "button",
    {
      type: button.type ?? "submit",
      class: button.class,
      "data-action": button.action,
      autofocus: button.default,
    },
    button.icon && icon(button.icon),
    element("span", {}, game.i18n.localize(button.label)),
  );
}
