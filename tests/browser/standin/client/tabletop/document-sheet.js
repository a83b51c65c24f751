import { ApplicationV2 } from "../applications/application.js";

export function mayView(document) {
  if (!document.visible)
    ui.notifications.warn(`You do not have permission to view this ${document.documentName}.`);
  return document.visible;
}

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], window: { resizable: true } };

  get document() {
    return this.options.document;
  }

  get id() {
    return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
  }

  get title() {
    return this.document.name;
  }

  get isEditable() {
    return this.document.isOwner;
  }

  async render(...args) {
    return mayView(this.document) ? super.render(...args) : this;
  }

  async _onFirstRender() {
    this.document.apps[this.id] = this;
  }

  _onClose() {
    delete this.document.apps[this.id];
  }
}
