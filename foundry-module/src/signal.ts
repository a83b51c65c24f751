/** Something to listen to. `listen` returns the function that stops listening. */
export class Signal<Value> {
  readonly #listeners = new Set<(value: Value) => void>();

  listen(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.#listeners]) listener(value);
  }
}
