// Reads actors for the server, which alone knows what their fields mean.
import { findActor, receiptsOf, storedValues } from "./chores/sheet.ts";
import type { Actor as ActorData, Listing, SheetNow, Surroundings } from "./protocol.d.ts";
import { looksLikeShip } from "./settings.ts";

const DEEPEST = 7;
const LONGEST_TEXT = 200;
const LONGEST_LIST = 300;
const LONGEST_DIRECTORY = 5000;

/** Plain data only. Prepared data can hold live documents and cycles. Long text is cut, and marked so. */
function plainData(value: unknown, depth = DEEPEST, above: unknown[] = []): unknown {
  if (typeof value === "string")
    return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (value === null || typeof value === "boolean") return value;
  if (typeof value !== "object" || value instanceof foundry.abstract.Document) return undefined;
  if (!depth || above.includes(value)) return undefined;
  const inner = (each: unknown) => plainData(each, depth - 1, [...above, value]);
  if (Array.isArray(value) || value instanceof Set) return [...value].slice(0, LONGEST_LIST).map(inner);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, inner(each)]));
}

/** Babele translates names, and notes what each was. It need not be active, so `getFlag` would throw. */
function originalName(document: Actor | Item): string {
  const name: unknown = foundry.utils.getProperty(document._source, "flags.babele.originalName");
  return typeof name === "string" ? name : "";
}

function described(document: Actor | Item, depth: number) {
  return {
    name: document.name,
    original_name: originalName(document),
    type: document.type,
    source: plainData(document._source.system, depth) as Record<string, unknown>,
    prepared: plainData(document.system, depth) as Record<string, unknown>,
  };
}

function actorData(actor: Actor): ActorData {
  return {
    ...described(actor, DEEPEST),
    uuid: actor.uuid,
    player: actor.hasPlayerOwner,
    receipts: receiptsOf(actor).map((receipt) => receipt.id),
    items: actor.items.map((item) => described(item, 3)),
  };
}

export const owns = (user: User, actor: Actor) => actor.testUserPermission(user, "OWNER");

/** Whether `user` is one of `owners`, which are the UUIDs of users or of actors. */
export function isAmong(owners: string[], user: User = game.user): boolean {
  return owners.some((uuid) => {
    const owned = uuid.startsWith("User.") ? null : fromUuidSync(uuid);
    return uuid === user.uuid || (owned instanceof Actor && owns(user, owned));
  });
}

async function actorsByUuid(uuids: string[]): Promise<[string, Actor | null][]> {
  return Promise.all(uuids.map(async (uuid) => [uuid, await findActor(uuid)]));
}

/** The watched fields as they stand, and which of those actors `user` owns. */
export async function sheetsNow(user: User, watch: Record<string, string[]>) {
  const found = await actorsByUuid(Object.keys(watch));
  const now = (uuid: string, actor: Actor): SheetNow => {
    const paths = watch[uuid] ?? [];
    const values = storedValues(actor, paths);
    return {
      values: Object.fromEntries(paths.map((path, place) => [path, values[place] ?? null])),
      receipts: receiptsOf(actor).map((receipt) => receipt.id),
    };
  };
  return {
    sheets: Object.fromEntries(found.map(([uuid, actor]) => [uuid, actor && now(uuid, actor)])),
    owned: found.filter(([, actor]) => actor && owns(user, actor)).map(([uuid]) => uuid),
  };
}

/** The `wanted` actors in full, the players' characters, and all that `user` could pick from. */
export async function surroundings(user: User, wanted: string[]) {
  const found = await actorsByUuid(wanted);
  const players = game.users.filter((each) => !each.isGM);
  const directory: Listing[] = [
    ...players.map(({ uuid, name }) => ({ uuid, name, type: "User" })),
    ...game.actors
      .filter((actor) => owns(user, actor))
      .map((actor) => ({ uuid: actor.uuid, name: actor.name, type: actor.type, ship: looksLikeShip(actor) })),
  ];
  const attached: Surroundings = {
    actors: Object.fromEntries(found.map(([uuid, actor]) => [uuid, actor && actorData(actor)])),
    party: players.flatMap(({ character }) => (character ? [character.uuid] : [])),
    directory: directory.slice(0, LONGEST_DIRECTORY),
    unlisted: Math.max(0, directory.length - LONGEST_DIRECTORY),
  };
  return { attached, owned: found.filter(([, actor]) => actor && owns(user, actor)).map(([uuid]) => uuid) };
}
