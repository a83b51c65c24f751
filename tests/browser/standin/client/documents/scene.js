// biome-ignore-all lint/complexity/noThisInStatic: Foundry's documents call up through `super`
/** Scenes, with their notes and tokens. None is ever drawn, as if nobody were viewing it. */
import { deprecated, guard, onlyKnownKeys, unknown } from "../guard.js";
import { host } from "../host.js";
import { documentId, integer, requiredText, withDefaults } from "../schema.js";
import { Collection } from "./collection.js";
import { Document, exposeFields } from "./document.js";

// In v14, the level of a token that names none.
const DEFAULT_LEVEL = "defaultLevel0000";

class NoteDocument extends Document {
  static documentName = "Note";

  static schemaFor() {
    return {
      _id: documentId(),
      x: integer(),
      y: integer(),
      text: "",
      entryId: null,
      pageId: null,
      flags: {},
    };
  }

  get entry() {
    return game.journal.get(this._source.entryId);
  }

  get page() {
    return this.entry?.pages.get(this._source.pageId);
  }

  get label() {
    return this._source.text || this.page?.name || this.entry?.name || "Unknown";
  }
}
exposeFields(NoteDocument, ["x", "y"]);

class TokenDocument extends Document {
  static documentName = "Token";

  static schemaFor() {
    const place = { x: integer(), y: integer(), width: 1, height: 1 };
    return { _id: documentId(), name: "", ...place, actorId: null, actorLink: false, flags: {} };
  }

  /** It reads its scene's data each time, so that it stays up to date, as one of Foundry's does. */
  constructor(source, { parent }) {
    super(source, { parent });
    const stored = () => parent._source.tokens.find(({ _id }) => _id === source._id);
    Object.defineProperty(this, "_source", { get: () => withDefaults(TokenDocument.schemaFor(), stored()) });
  }

  get actor() {
    const { actorId, actorLink } = this._source;
    return (
      (actorLink ? game.actors.get(actorId) : host.tokenActors.get(`${this.uuid}.Actor.${actorId}`)) ?? null
    );
  }

  getSize() {
    const { size } = this.parent.dimensions;
    return { width: this._source.width * size, height: this._source.height * size };
  }

  getCenterPoint() {
    const { width, height } = this.getSize();
    return { x: this.x + width / 2, y: this.y + height / 2 };
  }

  /** Resolves to false if a hook prevents it. */
  async move(waypoint, options = {}) {
    onlyKnownKeys("the waypoint's", waypoint, ["x", "y"]);
    onlyKnownKeys("the TokenDocument#move option", options, ["constrainOptions", "autoRotate", "showRuler"]);
    if (!Hooks.call("preMoveToken", this, { destination: waypoint }, options)) return false;
    const tokens = this.parent._source.tokens.map((each) =>
      each._id === this.id ? { ...each, ...waypoint } : each,
    );
    await host.link.request({ type: "update", uuid: this.parent.uuid, changes: { tokens }, options: {} });
    return true;
  }

  async delete() {
    if (!Hooks.call("preDeleteToken", this, {}, game.user.id)) return undefined;
    const changes = { tokens: this.parent._source.tokens.filter(({ _id }) => _id !== this.id) };
    await host.link.request({ type: "update", uuid: this.parent.uuid, changes, deletedToken: this.id });
    return this;
  }
}
exposeFields(TokenDocument, ["x", "y", "actorId"]);

export class Scene extends Document {
  static documentName = "Scene";

  static schemaFor() {
    return {
      ...{ _id: documentId(), name: requiredText(), active: false, navigation: true, thumb: null },
      ...{ width: 4000, height: 3000, padding: 0.25, grid: { size: 100 } },
      ...(host.generation < 14 ? { background: { src: null } } : { levels: [] }),
      ...{ notes: [], tokens: [], ownership: {}, flags: {} },
    };
  }

  /** A new scene is activated if no other is, and its picture is given a thumbnail in the world's files. */
  static _creationData(data, options) {
    const { levels, tokens = [] } = data;
    if (levels && !tokens.every(({ level = DEFAULT_LEVEL }) => levels.some(({ _id }) => _id === level)))
      throw unknown("a token on a level that its scene lacks");
    const active = data.active || !game.scenes.some((scene) => scene.active);
    const picture = (levels?.[0] ?? data).background?.src;
    const thumb = data.thumb ?? (picture ? `worlds/${game.world.id}/assets/scenes/thumb.webp` : null);
    return super._creationData({ ...data, active, thumb }, options);
  }

  constructor(source, options) {
    super(source, options);
    if (host.generation < 14) return;
    const levels = () => this._source.levels.map((level) => guard("Level", level));
    Object.defineProperties(this, {
      levels: { get: () => new Collection(levels().map((level) => [level._id, level])) },
      initialLevel: { get: () => levels()[0] },
    });
  }

  get background() {
    if (host.generation < 14) return this._source.background;
    deprecated("Scene#background", "Level#background");
    return this.initialLevel?.background;
  }

  /** The padding is a whole number of grid spaces. */
  get dimensions() {
    const { width, height, padding, grid } = this._source;
    const [sceneX, sceneY] = [width, height].map(
      (side) => Math.ceil((side * padding) / grid.size) * grid.size,
    );
    const padded = { width: width + 2 * sceneX, height: height + 2 * sceneY };
    const inner = { sceneX, sceneY, sceneWidth: width, sceneHeight: height };
    return guard("Scene#dimensions", { ...inner, ...padded, size: grid.size });
  }

  get notes() {
    return Collection.of(this._source.notes.map((note) => new NoteDocument(note, { parent: this })));
  }

  get tokens() {
    return Collection.of(this._source.tokens.map((token) => new TokenDocument(token, { parent: this })));
  }
}
exposeFields(Scene, ["active"]);
