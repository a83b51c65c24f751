// What the self-test makes in the world, and takes away again. It touches nothing that it did not make.
import { storedCard } from "../chat/card.ts";
import { FLAGS_VERSION } from "../flags.ts";
import type { Card, Line } from "../protocol.d.ts";
import { plain } from "../words.ts";

const NAME = "Voidhelm self-test";
const PATIENCE_MS = 8000;

/** One that every Foundry has. */
export const PICTURE = "icons/svg/sun.svg";

type Made = { id: string | null; delete(): Promise<unknown> };
type Collection = { get(id: string): Made | undefined };

/** A request that is in flight when Foundry's socket drops never settles. */
export function inTime<Result>(work: Promise<Result>, limit = PATIENCE_MS): Promise<Result> {
  const overdue = new Promise<never>((_, reject) =>
    setTimeout(reject, limit, new Error("No answer in time")),
  );
  return Promise.race([work, overdue]);
}

/** The flag that marks a scratch document. A copy has another id, so the mark does not hold for it. */
export const markOf = (id: string) => ({ scratch: `${game.user.id} ${id}` });

/** Folders go last, because deleting one updates whatever is still in it. */
async function remove(documents: Made[]): Promise<void> {
  const folders = documents.filter((document) => document instanceof Folder);
  for (const batch of [documents.filter((document) => !(document instanceof Folder)), folders])
    await Promise.allSettled(batch.map(async (document) => inTime(document.delete())));
}

/** Remove what a self-test left when a reload cut it short. Another user who is here may be running theirs. */
export async function clearLeftovers(): Promise<void> {
  const named = [...game.actors, ...game.journal, ...game.scenes, ...game.tables, ...game.folders].filter(
    ({ name }) => name.startsWith(NAME),
  );
  const left = [...named, ...game.messages].filter(({ id, flags }) => {
    const [userId = "", markedId] = String(foundry.utils.getProperty(flags, "voidhelm.scratch")).split(" ");
    return markedId === id && (userId === game.user.id || !game.users.get(userId)?.active);
  });
  await remove(left);
}

export class Scratch {
  readonly name = NAME;
  readonly #voyage = foundry.utils.randomID();
  readonly #made = new Map<string, Collection>();
  readonly #undo: (() => void)[] = [];
  #cleared = false;

  /** The id is noted before Foundry is asked, in case the document is stored and the answer is lost. */
  async make<Document extends Made>(
    collection: Collection,
    create: (id: string) => Promise<Document | undefined>,
    id = foundry.utils.randomID(),
  ): Promise<Document> {
    this.#made.set(id, collection);
    const made = await create(id);
    if (!made?.id) throw new Error("The game system or another module blocked a new document");
    this.#made.set(made.id, collection);
    // A check that was given up on may still be running after the report is out.
    if (this.#cleared) await made.delete();
    return made;
  }

  actor(): Promise<Actor> {
    const types = Actor.TYPES.filter((type) => type !== "base");
    const ships = game.settings.get("voidhelm", "shipTypes").types ?? [];
    const type = (types.find((each) => ships.includes(each)) ?? types[0] ?? "base") as Actor.SubType;
    return this.make(game.actors, (_id) =>
      Actor.create({ _id, name: NAME, type, flags: { voidhelm: markOf(_id) } }, { keepId: true }),
    );
  }

  /** Unless it is given `pages`, it has one with its own id, as a log and a ship's record do. */
  entry(data: Pick<JournalEntry.CreateData, "pages" | "folder" | "ownership"> = {}): Promise<JournalEntry> {
    return this.make(game.journal, (_id) => {
      const flags = { voidhelm: { name: NAME, ...markOf(_id) } };
      const pages = [{ _id, name: NAME, type: "text" as const }];
      return JournalEntry.create({ _id, name: NAME, pages, flags, ...data }, { keepId: true });
    });
  }

  /** Its lines are notes, which fire none of the module's hooks. */
  card(...notes: string[]): Card {
    const marks = { landed: null, unwritten: false, undone: false, struck: false, reversal: false };
    const lines = notes.map(
      (note, number): Line => ({
        ...marks,
        number,
        card: 0,
        event: { kind: "note", tone: "plain", text: plain(note), beat: 0, secret: false },
      }),
    );
    return {
      voyage: this.#voyage,
      number: 0,
      ruleset: "",
      ship: NAME,
      lines,
      turn: null,
      done: 1,
      needed: 2,
      journey: null,
      departed: null,
      ended: null,
      record: "",
    };
  }

  /** It is whispered, so that players do not see it come and go. */
  async post(
    card: Card,
    { id = foundry.utils.randomID(), extra = "" }: { id?: string; extra?: string } = {},
  ): Promise<ChatMessage> {
    const data = {
      content: (await storedCard(card)) + extra,
      flags: { voidhelm: { version: FLAGS_VERSION, revision: 1, card, ...markOf(id) } },
      speaker: { alias: NAME },
      whisper: [game.user.id],
    };
    return this.make(game.messages, (_id) => ChatMessage.create({ ...data, _id }, { keepId: true }), id);
  }

  /** The arguments of each call of `hook` from now on. */
  record<Call extends unknown[]>(
    hook:
      | "createChatMessage"
      | "renderChatMessageHTML"
      | "updateActor"
      | "deleteToken"
      | "getSceneControlButtons",
  ): Call[] {
    const calls: Call[] = [];
    const listener = Hooks.on(hook, (...call: unknown[]) => void calls.push(call as Call));
    this.#undo.push(() => Hooks.off(hook, listener));
    return calls;
  }

  /** Returns how many documents could not be removed. */
  async clear(): Promise<number> {
    this.#cleared = true;
    for (const undo of this.#undo.splice(0)) undo();
    const remaining = () => [...this.#made].flatMap(([id, collection]) => collection.get(id) ?? []);
    await remove(remaining());
    return remaining().length;
  }
}
