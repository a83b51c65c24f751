/** The stand-in's own state, which a module never sees. `main.js` fills it in. */
export const host = {
  /** What the server sent on joining. */
  data: null,
  generation: 0,
  /** The game system's description, from `systems/`. */
  system: null,
  link: null,
  prefix: location.pathname.replace(/\/game$/, ""),
  /** The synthetic actors of unlinked tokens, by UUID. */
  tokenActors: new Map(),
  /** Says "documents" and "users" when they change, for the stand-in's own interface. */
  events: new EventTarget(),
};

export function announce(type, detail) {
  host.events.dispatchEvent(new CustomEvent(type, { detail }));
}

export function whenAnnounced(type, listener) {
  host.events.addEventListener(type, (event) => listener(event.detail));
}
