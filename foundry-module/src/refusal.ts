import type { Reply } from "./protocol.d.ts";
import { plain } from "./words.ts";

/** A reply that the module makes itself, for a request that the server never answered. */
export const refusal = (id: string, why: string) => ({ type: "reply", id, refusal: plain(why) }) as Reply;
