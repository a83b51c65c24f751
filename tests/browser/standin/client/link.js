/** The connection to the stand-in's server. It behaves like the socket.io client that Foundry uses. */
import { guard, onlyKnownKeys, unknown } from "./guard.js";

const RECONNECT_MS = 250;

export class Link {
  connected = false;
  /** Resolves to the server's first greeting, which holds the whole world. */
  greeting;
  #url;
  #socket;
  #greet;
  #apply = null;
  #early = [];
  #unsent = [];
  #waiting = new Map();
  #listeners = [];
  #lastId = 0;

  constructor(url) {
    this.#url = url;
    this.greeting = new Promise((resolve) => {
      this.#greet = resolve;
    });
    this.#open(url);
  }

  /** Start handing the server's events to `apply`, whose result answers the request that caused each. */
  deliverTo(apply) {
    this.#apply = apply;
    for (const event of this.#early.splice(0)) this.#deliver(event);
  }

  /** While disconnected, a request waits its turn. One that is in flight when the line drops never settles. */
  request(body) {
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...body, id });
    if (this.connected) this.#socket.send(text);
    else this.#unsent.push(text);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** What a module sees as `game.socket`. */
  facade() {
    const link = this;
    const socket = guard("game.socket", {
      get connected() {
        return link.connected;
      },
      on(channel, fn) {
        link.#listeners.push({ channel, fn });
        return socket;
      },
      off(channel, fn) {
        link.#listeners = link.#listeners.filter(
          (each) => each.channel !== channel || (fn && each.fn !== fn),
        );
        return socket;
      },
      emit(channel, data, ...rest) {
        const acknowledge = typeof rest.at(-1) === "function" ? rest.pop() : undefined;
        if (!channel.startsWith("module.")) throw unknown(`the socket event ${channel}`);
        const [options, ...more] = rest;
        onlyKnownKeys("the game.socket.emit option", options, []);
        if (more.length) throw unknown("game.socket.emit with more than one payload");
        link.request({ type: "emit", channel, data: data ?? null, options }).then(acknowledge);
        return socket;
      },
    });
    return socket;
  }

  #open(url) {
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      const wasConnected = this.connected;
      this.connected = false;
      if (wasConnected) this.#emit("disconnect", ["transport close"]);
      setTimeout(() => this.#open(this.#greet ? this.#url : `${this.#url}&resume=1`), RECONNECT_MS);
    };
  }

  #receive(event) {
    if (event.type === "hello") {
      this.connected = true;
      for (const text of this.#unsent.splice(0)) this.#socket.send(text);
      this.#greet?.(event);
      this.#greet = null;
    }
    if (event.type === "emit") this.#emit(event.channel, event.args);
    else if (this.#apply) this.#deliver(event);
    else this.#early.push(event);
    if (event.type === "hello") this.#emit("connect", []);
  }

  #deliver(event) {
    const asker = this.#waiting.get(event.answers);
    this.#waiting.delete(event.answers);
    if (event.type === "refused") {
      ui.notifications.error(event.reason, { console: false });
      asker.reject(new Error(event.reason));
      return;
    }
    const result = event.type === "acknowledged" ? undefined : this.#apply(event);
    asker?.resolve(result);
  }

  #emit(channel, args) {
    for (const { fn } of this.#listeners.filter((each) => each.channel === channel)) fn(...args);
  }
}
