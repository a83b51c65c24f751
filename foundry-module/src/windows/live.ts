// A window that is patched in place when the server has news, so that focus, half-typed text and open
// lists survive.
import morphdom from "morphdom";
import { draw, type TemplateName, templatePath, templatesLoaded } from "../templates.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export const partsOf = (name: TemplateName) => ({ body: { template: templatePath(name) } });

export abstract class LiveWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: object = {
    classes: ["voidhelm-window"],
    window: { icon: "fa-solid fa-compass", contentClasses: ["standard-form"] },
  };

  protected abstract readonly template: TemplateName;
  readonly #subscriptions: (() => void)[] = [];

  protected abstract context(): object;

  /** Runs once the window exists. Returns what to call, on closing, to stop listening. */
  protected listen(): (() => void)[] {
    return [];
  }

  /** Runs after each refresh. */
  protected drawn(): void {}

  /** Whether `field` holds something typed that a refresh must leave alone. */
  protected isBeingEdited(field: HTMLInputElement): boolean {
    return field.matches(":focus");
  }

  async show(): Promise<this> {
    await templatesLoaded();
    if (!this.rendered) return this.render({ force: true });
    // Rendering again would lose what is being typed.
    this.refresh();
    if (this.minimized) await this.maximize();
    this.bringToFront();
    return this;
  }

  refresh(): void {
    const body = this.rendered && this.element.querySelector<HTMLElement>(".voidhelm-body");
    if (!body) return;
    const context = this.context();
    if ("ruleset" in context) body.dataset.ruleset = String(context.ruleset ?? "");
    if ("voyage" in context) body.dataset.voyage = String(context.voyage);
    morphdom(body, draw(this.template, context).trim(), {
      childrenOnly: true,
      getNodeKey: (node) => (node as HTMLElement).dataset?.key,
      onBeforeElUpdated: (shown, next) => {
        // A star map draws itself.
        if (shown.matches(".voidhelm-map")) return false;
        if (shown.matches("details[open]")) next.toggleAttribute("open", true);
        if (shown.matches("input, select, textarea") && this.isBeingEdited(shown as HTMLInputElement)) {
          const { value, checked } = shown as HTMLInputElement;
          if (shown.matches("select")) return false;
          Object.assign(next, { value, checked });
        }
        return true;
      },
    });
    this.drawn();
    if (this.window.title) this.window.title.textContent = this.title;
    // A window that has grown may now reach past the bottom of the screen.
    if (!this.minimized) this.setPosition({});
  }

  protected override async _prepareContext() {
    return this.context();
  }

  protected override async _onFirstRender(): Promise<void> {
    this.#subscriptions.push(...this.listen());
  }

  protected override async _onRender(): Promise<void> {
    // News may have come while the template was being drawn.
    setTimeout(() => this.refresh());
  }

  protected override _onClose(): void {
    for (const stop of this.#subscriptions.splice(0)) stop();
  }
}
