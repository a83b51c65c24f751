// A GM's tab's connection to the Voidhelm server. It keeps trying for as long as the tab is open.
import { decode } from "@msgpack/msgpack";
import ReconnectingWebSocket from "partysocket/ws";
import { isAddress } from "./diagnosis.ts";
import { packed } from "./frames.ts";
import type { Denied, Inbound, Outbound } from "./protocol.d.ts";
import { pairing, savePairing } from "./settings.ts";
import { Signal } from "./signal.ts";

export const PROTOCOL = 1;

export type LinkState = "connecting" | "connected" | "unreachable" | "foundry_offline" | Denied["reason"];

const WELCOME_MS = 8000;
const CODE_REFUSED: LinkState[] = ["wrong_code", "slow_down", "known_elsewhere"];

const tokenFor = (address: string) => (address === pairing().address ? pairing().token : "");

function decoded(data: unknown): Outbound | null {
  try {
    return decode(data as ArrayBuffer) as Outbound | null;
  } catch {
    return null;
  }
}

class Link {
  state: LinkState = "connecting";
  serverVersion = "";
  /** With `known_elsewhere`, the addresses of Foundry at which a world of this id is paired. */
  elsewhere: string[] = [];
  /** Whether this is the one tab of its world that does the chores. */
  isWriter = false;
  readonly becameWriter = new Signal<void>();
  readonly changed = new Signal<LinkState>();
  readonly frames = new Signal<Outbound>();
  #socket?: ReconnectingWebSocket;
  #code = "";
  /** The code that met `known_elsewhere`, which is not spent, and the GM's answer. */
  #heldCode = "";
  #sameAs?: string;
  /** An address that was typed in over a paired one. It is saved only once a server there welcomes us. */
  #onTrial?: string;
  /** The address of this attempt. Another tab may have changed the one in the settings since. */
  #address = "";
  /** Whether the server denied this attempt. The close that follows must not replace its reason. */
  #denied = false;
  #silence?: ReturnType<typeof setTimeout>;

  get online(): boolean {
    return this.state === "connected";
  }

  get address(): string {
    return this.#onTrial ?? pairing().address;
  }

  start(): void {
    this.#dial();
    // A hidden tab's timers are slowed to once a minute, so coming back to it tries at once.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.state === "unreachable") this.#dial();
    });
    // A tab that has lost Foundry cannot write, so it disconnects and the server picks another writer.
    game.socket.on("disconnect", () => {
      this.#hangUp();
      this.#become("foundry_offline");
    });
    game.socket.on("connect", () => {
      if (this.state !== "foundry_offline") return;
      this.#become("connecting");
      this.#dial();
    });
  }

  /** Connect to `address`, pairing with `code` if one is given. A token goes only to its own server. */
  async pair(address: string, code: string): Promise<void> {
    const { token } = pairing();
    this.#onTrial = token && !tokenFor(address) ? address : undefined;
    if (!token) await savePairing({ address, token });
    this.#code = code;
    this.#sameAs = undefined;
    this.retry();
  }

  /** Answer `known_elsewhere` with one of those addresses, or with this page's own for a copy. */
  pairAs(sameAs: string): void {
    this.#code = this.#heldCode;
    this.#sameAs = sameAs;
    this.retry();
  }

  retry(): void {
    if (this.state === "foundry_offline") return;
    this.#become("connecting");
    this.#dial();
  }

  /** Throws `PastLimit`. */
  send(frame: Inbound): void {
    this.#socket?.send(packed(frame));
  }

  /** A new socket each time, because `reconnect` would first sit out the old one's back-off. */
  #dial(): void {
    this.#hangUp();
    if (!isAddress(this.address)) {
      this.#become("unreachable");
      return;
    }
    const address = () => {
      this.#address = this.address;
      return this.#address;
    };
    const socket = new ReconnectingWebSocket(address, null, {
      minReconnectionDelay: 400,
      maxReconnectionDelay: 4000,
      // Long enough for someone to answer the browser's local-network prompt.
      connectionTimeout: 30_000,
      maxEnqueuedMessages: 0,
    });
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#hear(data);
    socket.onclose = () => this.#lost();
    // An address that the browser refuses outright, as it does mixed content, gives no close.
    socket.onerror = () => this.#lost();
  }

  #hangUp(): void {
    clearTimeout(this.#silence);
    this.#denied = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null, onerror: null }).close();
    this.#socket = undefined;
  }

  #greet(): void {
    this.#denied = false;
    // Another program at this address may accept the socket and never send a welcome.
    this.#silence = setTimeout(() => {
      this.#dial();
      this.#become("unreachable");
    }, WELCOME_MS);
    this.send({
      type: "hello",
      protocol: PROTOCOL,
      world: game.world.id,
      system: game.system.id,
      user: game.user.name.slice(0, 100),
      token: tokenFor(this.#address),
      code: this.#code.slice(0, 40),
      features: ["news", "sites", "chart", "rough_odds", "secrets"],
      same_as: this.#sameAs,
    });
  }

  #hear(data: unknown): void {
    const frame = decoded(data);
    if (frame?.type === "welcome") {
      clearTimeout(this.#silence);
      this.#code = "";
      this.#onTrial = undefined;
      this.serverVersion = frame.version;
      if (frame.token) void savePairing({ address: this.#address, token: frame.token });
      this.#become("connected");
    } else if (frame?.type === "denied") {
      if (frame.reason === "known_elsewhere") {
        this.#heldCode = this.#code;
        this.elsewhere = frame.elsewhere ?? [];
      }
      this.#code = "";
      this.#denied = true;
      // The retry that follows a refused code is only "unpaired", and must not wipe out the reason.
      const explained = frame.reason === "unpaired" && CODE_REFUSED.includes(this.state);
      if (!explained) this.#become(frame.reason);
    } else if (frame && this.online) {
      if (frame.type === "standing") this.#appoint(frame.writer);
      this.frames.emit(frame);
    }
  }

  #appoint(isWriter: boolean): void {
    const isNew = isWriter && !this.isWriter;
    this.isWriter = isWriter;
    if (isNew) this.becameWriter.emit();
  }

  #lost(): void {
    clearTimeout(this.#silence);
    if (!this.#denied) this.#become("unreachable");
    this.#denied = false;
  }

  #become(state: LinkState): void {
    if (state === this.state) return;
    this.state = state;
    this.isWriter = false;
    this.changed.emit(state);
  }
}

export const link = new Link();
