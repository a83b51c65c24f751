import { onlyKnownKeys, unknown } from "../guard.js";
import { element } from "../html.js";
import { deepClone, isPlainObject } from "../utils.js";
import { isShown } from "./context-menu.js";
import { FormDataExtended } from "./form-data.js";
import { buildFrame, renderControls, toggleControls } from "./frame.js";
import { place, raise } from "./placement.js";

const STATES = Object.freeze({ ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 });

/** The open applications, by id. */
export const instances = new Map();
let lastAppId = 0;

/** Unlike in `mergeObject`, arrays are joined. */
function mergeOptions(target, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(target[key]) && Array.isArray(value)) target[key].push(...value);
    else if (isPlainObject(target[key]) && isPlainObject(value)) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

function classChain(app) {
  const chain = [app.constructor];
  while (chain.at(-1) !== ApplicationV2) chain.push(Object.getPrototypeOf(chain.at(-1)));
  return chain;
}

export class ApplicationV2 {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #window = {};
  #state = STATES.NONE;
  #queue = Promise.resolve();

  constructor(options = {}) {
    if (this.constructor.TABS) throw unknown("ApplicationV2.TABS");
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
    onlyKnownKeys(
      "the window option",
      this.options.window,
      Object.keys(ApplicationV2.DEFAULT_OPTIONS.window),
    );
  }

  _initializeApplicationOptions(options) {
    const ancestors = classChain(this).filter((each) => Object.hasOwn(each, "DEFAULT_OPTIONS"));
    const layers = [...ancestors.reverse().map((each) => each.DEFAULT_OPTIONS), options];
    const merged = layers.reduce(mergeOptions, { uniqueId: String(++lastAppId) });
    merged.classes = [...new Set([...(merged.window.frame ? ["application"] : []), ...merged.classes])];
    return merged;
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get form() {
    return [this.#element, this.#window.content].find((each) => each instanceof HTMLFormElement) ?? null;
  }

  get window() {
    return this.#window;
  }

  get hasFrame() {
    return this.options.window.frame;
  }

  get state() {
    return this.#state;
  }

  /** False while a render is under way, even a second one. */
  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  /** Renders and closes take turns. Without `force`, a closed application stays closed. */
  render(options = {}, legacyOptions = {}) {
    const given = typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options };
    return this.#inTurn(() => this.#render(given));
  }

  close(options = {}) {
    return this.#inTurn(() => this.#close(options));
  }

  /** Windows here cannot be minimised. */
  get minimized() {
    return false;
  }

  setPosition(position = {}) {
    Object.assign(this.position, position);
    return this.options.window.positioned ? place(this.#element, this.position) : this.position;
  }

  bringToFront() {
    this.position.zIndex = raise(this.#element);
  }

  #inTurn(task) {
    const turn = this.#queue.then(task);
    this.#queue = turn.catch(() => {});
    // A promise of its own, so that a failure which nobody awaits is still reported.
    return turn.then(() => this);
  }

  async #render(options) {
    options.isFirstRender = this.#state <= STATES.NONE;
    if (options.isFirstRender && !options.force) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      await this._preRender(context, options);
      if (options.isFirstRender) this.#element = await this._renderFrame(options);
      const result = await this._renderHTML(context, options);
      this._replaceHTML(result, this.#window.content ?? this.#element, options);
    } catch (error) {
      this.#state = options.isFirstRender ? STATES.ERROR : STATES.RENDERED;
      throw new Error(`Failed to render Application "${this.id}": ${error.message}`, { cause: error });
    }
    if (options.isFirstRender) this.#insert();
    if (this.hasFrame) this._updateFrame(options);
    this.#state = STATES.RENDERED;
    this.setPosition(options.position);
    if (options.force && this.hasFrame) this.bringToFront();
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    await this._postRender(context, options);
  }

  /** A second application with the same id takes the first one's place, and the first is not told. */
  #insert() {
    document.getElementById(this.id)?.remove();
    document.body.append(this.#element);
    instances.set(this.id, this);
    this.#element.addEventListener("pointerdown", () => this.hasFrame && this.bringToFront());
    this.#element.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      if (target) this._runAction(target.dataset.action, event, target);
    });
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  async #close(options) {
    if (this.#state <= STATES.NONE) return;
    await this._preClose(options);
    this.#element.remove();
    this.#element = null;
    this.#window = {};
    this.#state = STATES.CLOSED;
    instances.delete(this.id);
    this._onClose(options);
    this.#callHooks("close");
  }

  #callHooks(prefix, ...args) {
    for (const { name } of classChain(this)) Hooks.callAll(`${prefix}${name}`, this, ...args);
  }

  _runAction(name, event, target) {
    if (name === "close") return this.close();
    if (name === "toggleControls") return toggleControls(this);
    if (name === "tab") throw unknown('data-action="tab"');
    const action = this.options.actions[name];
    if (!action) return this._onClickAction(event, target);
    return (action.handler ?? action).call(this, event, target);
  }

  /** The title and icon are read on the first render only, unless a later one passes `window`. */
  _configureRenderOptions(options) {
    if (!options.isFirstRender || !this.hasFrame) return;
    options.window = { title: this.title, icon: this.options.window.icon, controls: true, ...options.window };
  }

  async _renderFrame(_options) {
    const root = element(this.options.tag, { id: this.id, class: this.options.classes.join(" ") });
    if (this.hasFrame) this.#window = buildFrame(this, root);
    return root;
  }

  _updateFrame({ window = {} }) {
    if ("title" in window) this.#window.title.textContent = window.title;
    if ("icon" in window) this.#window.icon.className = `window-icon ${window.icon || "hidden"}`;
    if (window.controls) renderControls(this);
  }

  _getHeaderControls() {
    return deepClone(this.options.window.controls);
  }

  *_headerControlsButtons() {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    yield* controls.filter(({ visible }) =>
      isShown(typeof visible === "function" ? visible.bind(this) : visible),
    );
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      ui.notifications.error(error);
      return;
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  async _prepareContext(_options) {
    return {};
  }

  async _renderHTML(_context, _options) {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML, or use a mixin`);
  }

  _replaceHTML(_result, _content, _options) {}
  async _preFirstRender(_context, _options) {}
  async _preRender(_context, _options) {}
  async _onFirstRender(_context, _options) {}
  async _onRender(_context, _options) {}
  async _postRender(_context, _options) {}
  async _preClose(_options) {}
  _onClose(_options) {}
  _onClickAction(_event, _target) {}
}
