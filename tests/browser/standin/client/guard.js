/** Makes the stand-in fail loudly wherever it would otherwise have to guess. */

// The language, Handlebars and Playwright look for these on any object.
const PROBES = new Set(["then", "toJSON", "toHTML", "nodeType"]);

/** Kept as well as thrown, because a module may catch the error. */
window.unknownApis = [];

export function unknown(name) {
  window.unknownApis.push(name);
  return new Error(`The Foundry stand-in does not know ${name}`);
}

/** Reading a property that `target` lacks throws. Give optional ones the value undefined. */
export function guard(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object || PROBES.has(key)) {
        return Reflect.get(object, key, receiver);
      }
      throw unknown(`${name ?? receiver.constructor.name}.${key}`);
    },
  });
}

/** The same for every instance of a base class. A proxy around each one would break private fields. */
export function guardInstances(baseClass) {
  Object.setPrototypeOf(baseClass.prototype, guard(null, {}));
}

export function onlyKnownKeys(name, object, known) {
  const stranger = Object.keys(object ?? {}).find((key) => !known.includes(key));
  if (stranger) throw unknown(`${name} "${stranger}"`);
}

export function deprecated(name, replacement) {
  console.warn(`${name} is deprecated. Use ${replacement}.`);
}
