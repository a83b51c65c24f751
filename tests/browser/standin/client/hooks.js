import { guard, unknown } from "./guard.js";

// Foundry fires these with jQuery objects. A listener here would wait for ever.
const NOT_IMITATED = new Set(["renderChatMessage", "renderActorSheet", "renderApplication"]);

let listeners = [];
let lastId = 0;

function on(hook, fn, { once = false } = {}) {
  if (NOT_IMITATED.has(hook)) throw unknown(`the hook ${hook}`);
  listeners.push({ hook, fn, once, id: ++lastId });
  return lastId;
}

function off(hook, fnOrId) {
  listeners = listeners.filter((entry) => entry.hook !== hook || ![entry.fn, entry.id].includes(fnOrId));
}

/** As in Foundry, a listener that throws stops nothing, and one that is async is not awaited. */
function run(entry, args) {
  if (entry.once) off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    reportError(error);
  }
}

const listenersOf = (hook) => listeners.filter((entry) => entry.hook === hook);

export const Hooks = guard("Hooks", {
  on,
  off,
  once: (hook, fn) => on(hook, fn, { once: true }),
  call: (hook, ...args) => listenersOf(hook).every((entry) => run(entry, args) !== false),
  callAll(hook, ...args) {
    for (const entry of listenersOf(hook)) run(entry, args);
    return true;
  },
});
