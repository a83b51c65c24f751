// What the module remembers. The token is a secret, so it stays in this browser's own storage.
export const DEFAULT_ADDRESS = "ws://127.0.0.1:30303";

export interface Pairing {
  address: string;
  token: string;
}

export function registerSettings(): void {
  const hidden = { config: false } as const;
  game.settings.register("voidhelm", "pairings", { ...hidden, scope: "client", type: Object, default: {} });
  game.settings.register("voidhelm", "unfinished", { ...hidden, scope: "client", type: Object, default: {} });
  game.settings.register("voidhelm", "shipTypes", { ...hidden, scope: "world", type: Object, default: {} });
  const onChange = () => void ui.controls?.render({ reset: true });
  game.settings.register("voidhelm", "charted", {
    ...hidden,
    scope: "world",
    type: Boolean,
    default: false,
    onChange,
  });
  game.settings.register("voidhelm", "clockMoves", { ...hidden, scope: "world", type: Array, default: [] });
}

// Every world and user on this origin shares client settings.
const pairingKey = () => `${game.world.id} ${game.user.id}`;

export function pairing(): Pairing {
  return game.settings.get("voidhelm", "pairings")[pairingKey()] ?? { address: DEFAULT_ADDRESS, token: "" };
}

export async function savePairing(latest: Pairing): Promise<void> {
  const all = game.settings.get("voidhelm", "pairings");
  await game.settings.set("voidhelm", "pairings", { ...all, [pairingKey()]: latest });
}

/** Until the server has said which actors are ships, any might be, and the click explains the rest. */
export function looksLikeShip(actor: Actor): boolean {
  const { types, fields } = game.settings.get("voidhelm", "shipTypes");
  const isStored = (path: string) => foundry.utils.getProperty(actor._source.system, path) !== undefined;
  return (types?.includes(actor.type) ?? true) && (fields?.[actor.type]?.some(isStored) ?? true);
}

export const mayBeShip = (actor: Actor): boolean => !actor.pack && actor.isOwner && looksLikeShip(actor);

/** Where people share a type with ships, `fields` has the paths of which a ship has one. */
export async function saveShipTypes(types: string[], fields: Record<string, string[]> = {}): Promise<void> {
  const latest = { types, fields };
  if (JSON.stringify(game.settings.get("voidhelm", "shipTypes")) === JSON.stringify(latest)) return;
  await game.settings.set("voidhelm", "shipTypes", latest);
}
