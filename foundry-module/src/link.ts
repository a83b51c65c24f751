// A GM's tab's connection to the Voidhelm server. It keeps trying for as long as the tab is open.
import { decode, encode } from "@msgpack/msgpack";
import ReconnectingWebSocket from "partysocket/ws";
import type { Denied, Inbound, Outbound } from "./protocol.d.ts";
import { pairing, savePairing } from "./settings.ts";
import { Signal } from "./signal.ts";

export const PROTOCOL = 1;

export type LinkState = "connecting" | "connected" | "unreachable" | "foundry_offline" | Denied["reason"];

class Link {
  state: LinkState = "connecting";
  serverVersion = "";
  readonly changed = new Signal<LinkState>();
  readonly frames = new Signal<Outbound>();
  #socket?: ReconnectingWebSocket;
  #code = "";
  /** Why the server turned this attempt away, which says more than the close that follows. */
  #denied = false;

  get online(): boolean {
    return this.state === "connected";
  }

  start(): void {
    const socket = new ReconnectingWebSocket(() => pairing().address, null, {
      minReconnectionDelay: 400,
      maxReconnectionDelay: 4000,
      // Long enough for someone to answer the browser's local-network prompt.
      connectionTimeout: 30_000,
      maxEnqueuedMessages: 0,
    });
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.#greet());
    socket.addEventListener("message", ({ data }) => this.#hear(decode(data) as Outbound));
    socket.addEventListener("close", () => this.#lost());

    // A hidden tab's timers are slowed to once a minute, so coming back to it tries at once.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.state === "unreachable") socket.reconnect();
    });
    // A tab that has lost Foundry cannot write, so it makes way for one that can.
    game.socket.on("disconnect", () => {
      this.#become("foundry_offline");
      socket.close();
    });
    game.socket.on("connect", () => {
      if (this.state === "foundry_offline") this.retry();
    });
  }

  /** Connect to `address`, pairing with `code` if one is given. A token goes only to its own server. */
  async pair(address: string, code: string): Promise<void> {
    const before = pairing();
    await savePairing({ address, token: address === before.address ? before.token : "" });
    this.#code = code;
    this.retry();
  }

  retry(): void {
    this.#socket?.reconnect();
    this.#become("connecting");
  }

  send(frame: Inbound): void {
    this.#socket?.send(encode(frame, { ignoreUndefined: true }));
  }

  #greet(): void {
    this.#denied = false;
    this.send({
      type: "hello",
      protocol: PROTOCOL,
      world: game.world.id,
      system: game.system.id,
      user: game.user.name.slice(0, 100),
      token: pairing().token,
      code: this.#code.slice(0, 40),
    });
  }

  #hear(frame: Outbound): void {
    if (frame.type === "welcome") {
      this.#code = "";
      this.serverVersion = frame.version;
      if (frame.token) void savePairing({ ...pairing(), token: frame.token });
      this.#become("connected");
    } else if (frame.type === "denied") {
      this.#code = "";
      this.#denied = true;
      // The retry that follows a wrong code is only "unpaired", and must not wipe out the reason.
      const explained = frame.reason === "unpaired" && ["wrong_code", "slow_down"].includes(this.state);
      if (!explained) this.#become(frame.reason);
    } else {
      this.frames.emit(frame);
    }
  }

  #lost(): void {
    if (!this.#denied && this.state !== "foundry_offline") this.#become("unreachable");
    this.#denied = false;
  }

  #become(state: LinkState): void {
    if (state === this.state) return;
    this.state = state;
    this.changed.emit(state);
  }
}

export const link = new Link();
