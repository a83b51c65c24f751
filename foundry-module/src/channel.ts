// Foundry's module socket, which carries players' clicks to the GM's tabs and public answers back.
// Every client hears all of it, so nothing secret is ever put on it.
import type { NoOdds, Odds, PublicChart, Reply, Request, View } from "./protocol.d.ts";
import { Signal } from "./signal.ts";

export type Order = Request["order"];

type FromAnyone = { kind: "request"; id: string; order: Order };
type FromGm =
  | { kind: "forwarded" | "offline" | "dropped"; id: string }
  | { kind: "reply"; reply: Reply }
  | { kind: "odds"; odds: Odds | NoOdds }
  | { kind: "news" }
  // With no chart, changes to it may have been missed.
  | { kind: "chart"; chart: PublicChart | null }
  | { kind: "view"; view: View };

export const CHANNEL = "module.voidhelm";

export const requests = new Signal<{ sender: User; id: string; order: Order }>();
export const answers = new Signal<FromGm>();

export function openChannel(): void {
  // Foundry's server supplies the second argument, so it is the one claim about the sender to trust.
  game.socket.on(CHANNEL, (message: FromAnyone | FromGm | null, senderId: string) => {
    const sender = game.users.get(senderId);
    if (!sender || !message) return;
    if (message.kind === "request") requests.emit({ sender, id: String(message.id), order: message.order });
    else if (sender.isGM) answers.emit(message);
  });
}

export function broadcast(message: FromAnyone | FromGm): void {
  game.socket.emit(CHANNEL, message);
}
