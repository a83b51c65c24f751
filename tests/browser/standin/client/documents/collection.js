import { guard } from "../guard.js";

/** A Map that iterates over its values, as Foundry's does. */
export class Collection extends Map {
  static of(documents) {
    return new Collection(documents.map((document) => [document.id, document]));
  }

  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The key ${id} does not exist in the Collection`);
    return super.get(id);
  }

  getName(name) {
    return this.find((document) => document.name === name);
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  map(transform) {
    return this.contents.map(transform);
  }

  some(test) {
    return this.contents.some(test);
  }

  forEach(action) {
    for (const document of this) action(document);
  }

  toJSON() {
    return this.map((document) => document.toJSON());
  }
}
Object.setPrototypeOf(Collection.prototype, guard(null, Object.create(Map.prototype)));
