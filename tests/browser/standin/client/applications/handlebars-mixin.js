import { onlyKnownKeys } from "../guard.js";
import { parse } from "../html.js";
import { deepClone } from "../utils.js";
import { loadTemplates, renderTemplate } from "./templates.js";

const PART_KEYS = ["template", "id", "classes", "templates", "scrollable", "forms"];

const within = (part, selector) => (selector === "" ? part : part.querySelector(selector));

/** Focus is found again by id or by name. An element with neither loses it, and typed text is never kept. */
function focusSelector(part) {
  const focused = document.activeElement;
  if (!part.contains(focused)) return undefined;
  if (focused.id) return `#${CSS.escape(focused.id)}`;
  return focused.name ? `${focused.tagName}[name="${CSS.escape(focused.name)}"]` : undefined;
}

export function HandlebarsApplicationMixin(BaseApplication) {
  return class HandlebarsApplication extends BaseApplication {
    static PARTS = {};
    #descriptors = {};
    #parts = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderParts(_options) {
      return deepClone(this.constructor.PARTS);
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      const parts = options.parts.map((partId) => {
        if (!this.#descriptors[partId]) throw new Error(`Part "${partId}" is not a supported template part`);
        onlyKnownKeys("the part option", this.#descriptors[partId], PART_KEYS);
        return this.#descriptors[partId];
      });
      await loadTemplates(parts.flatMap((part) => [part.template, ...(part.templates ?? [])]));
    }

    /** Every part is given the same context object. */
    async _preparePartContext(partId, context, _options) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const partId of options.parts) {
        const { template, id, classes } = this.#descriptors[partId];
        const partContext = await this._preparePartContext(partId, context, options);
        const { children } = parse(await renderTemplate(template, partContext));
        if (children.length !== 1)
          throw new Error(`Template part "${partId}" must render a single HTML element.`);
        const root = document.adoptNode(children[0]);
        root.dataset.applicationPart = partId;
        if (id) root.id = `${this.id}-${id}`;
        if (classes) root.classList.add(...classes);
        rendered[partId] = root;
      }
      return rendered;
    }

    _replaceHTML(result, content, options) {
      for (const [partId, root] of Object.entries(result)) {
        const prior = content.querySelector(`[data-application-part="${partId}"]`);
        if (prior) {
          const state = {};
          this._preSyncPartState(partId, root, prior, state);
          prior.replaceWith(root);
          this._syncPartState(partId, root, prior, state);
        } else content.append(root);
        this._attachPartListeners(partId, root, options);
        this.#parts[partId] = root;
      }
    }

    _preSyncPartState(partId, root, prior, state) {
      state.focus = focusSelector(prior);
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).flatMap((selector) => {
        const [before, after] = [within(prior, selector), within(root, selector)];
        return before && after ? [[after, before.scrollTop, before.scrollLeft]] : [];
      });
    }

    _syncPartState(_partId, root, _prior, { focus, scrollPositions }) {
      if (focus) root.querySelector(focus)?.focus();
      for (const [scroller, scrollTop, scrollLeft] of scrollPositions) {
        Object.assign(scroller, { scrollTop, scrollLeft });
      }
    }

    _attachPartListeners(partId, root, _options) {
      for (const [selector, config] of Object.entries(this.#descriptors[partId].forms ?? {})) {
        const form = root.matches(selector) ? root : root.querySelector(selector);
        form.addEventListener("submit", (event) => this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }
  };
}
