// Whether Foundry says who sent a message. That takes two browsers, so every tab answers a GM's call.
import { CHANNEL } from "../channel.ts";
import { ping } from "../chores/sync-state.ts";
import { type Checks, demand, eventually, type Finding } from "./check.ts";

const QUERY = "voidhelm.whoAsked";
const QUERY_MS = 4000;
const ALONE: Finding = ["person", "Run the self-test again while another user is logged in"];

type Message = { kind: string; nonce: string; from: string; heard?: unknown };
// The v13 typings know only Foundry's own queries.
type Queried = { query(name: string, data: object, options: { timeout: number }): Promise<unknown> };

const someoneElse = () => game.users.find((user) => user.active && !user.isSelf);

export function answerSelfTests(): void {
  game.socket.on(CHANNEL, (message: Message | null, senderId: string) => {
    // A call with no known sender is answered too, since a missing sender is the fault being looked for.
    if (message?.kind !== "self_test_call" || game.users.get(senderId)?.isGM === false) return;
    game.socket.emit(CHANNEL, {
      kind: "self_test_echo",
      nonce: message.nonce,
      from: game.user.id,
      heard: senderId,
    });
  });
  Object.assign(CONFIG.queries, {
    [QUERY]: async (_data: unknown, context?: { user?: User }) => context?.user?.id ?? null,
  });
}

export const socketChecks: Checks = {
  "The module's socket says who sent each message": async () => {
    if (!someoneElse()) return ALONE;
    const nonce = foundry.utils.randomID();
    const echoes: [Message, string][] = [];
    const listen = (message: Message | null, senderId: string) => {
      if (message?.kind === "self_test_echo" && message.nonce === nonce) echoes.push([message, senderId]);
    };
    game.socket.on(CHANNEL, listen);
    try {
      game.socket.emit(CHANNEL, { kind: "self_test_call", nonce });
      await eventually(() => echoes.length, "Nobody answered. Restart Foundry, and have everyone reload");
    } finally {
      game.socket.off(CHANNEL, listen);
    }
    const named = echoes.every(([{ from, heard }, senderId]) => senderId === from && heard === game.user.id);
    demand(named, "The second argument is not the sender's id");
    return ["ok"];
  },

  "Foundry acknowledges a message on the module's socket": async () => {
    let acknowledged = false;
    ping(() => {
      acknowledged = true;
    });
    return eventually(() => acknowledged, "No acknowledgement came").then(
      (): Finding => ["ok"],
      (): Finding => ["noted", "It does not, so a tab that takes over the writing waits two seconds"],
    );
  },

  "Whether a query's handler learns who asked": async () => {
    const other = someoneElse() as Queried | undefined;
    if (!other) return ALONE;
    const asker = await other.query(QUERY, {}, { timeout: QUERY_MS }).catch(() => undefined);
    if (asker === undefined) return ["noted", "The query was not answered"];
    return ["noted", asker === game.user.id ? "It does" : "It does not"];
  },
};
