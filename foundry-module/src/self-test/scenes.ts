// What tying the chart to a scene takes for granted.
import { notesOf, pictureOf } from "../chart/scene.ts";
import { moveToken } from "../chores/token.ts";
import { type Checks, demand, eventually } from "./check.ts";
import { markOf, PICTURE, type Scratch } from "./scratch.ts";

const SIDE = 2000;
// A quarter of the scene's width is padding on each side, so this is the middle of its picture.
const MIDDLE = 1500;
// In v14, a token that names no level is on the one with this id.
const DEFAULT_LEVEL = "defaultLevel0000";

function makeScene(scratch: Scratch, contents: Pick<Scene.CreateData, "notes" | "tokens">): Promise<Scene> {
  const [{ name }, background] = [scratch, { src: PICTURE }];
  const data = {
    ...{ name, width: SIDE, height: SIDE, padding: 0.25, grid: { size: 100 }, navigation: false },
    // Given no thumbnail, Foundry would make one among the world's files.
    ...{ active: false, thumb: PICTURE },
    ...(game.release.generation < 14
      ? { background }
      : { levels: [{ _id: DEFAULT_LEVEL, name, background }] }),
    ...contents,
  };
  return scratch.make(game.scenes, (_id) =>
    Scene.create({ ...data, _id, flags: { voidhelm: markOf(_id) } }, { keepId: true }),
  );
}

/** While no scene is active, Foundry activates a new one, which would bring every player to it. */
const besideAnActiveScene =
  (check: Checks[string]): Checks[string] =>
  async (scratch) =>
    game.scenes.some(({ active }) => active)
      ? check(scratch)
      : ["person", "Activate a scene, and run this again"];

export const sceneChecks: Checks = {
  "A scene gives its picture, and where its notes are": besideAnActiveScene(async (scratch) => {
    const scene = await makeScene(scratch, { notes: [{ x: MIDDLE, y: MIDDLE, text: "Middle" }] });
    demand(pictureOf(scene) === PICTURE, "Its picture was not found");
    const [note] = notesOf(scene);
    demand(note?.name === "Middle" && !note.hidden, "Its note was misread");
    demand(note.across === 0.5 && note.down === 0.5, "Its note is not where it was put");
    return ["ok"];
  }),

  "A note has its journal's name, and is hidden if that is": besideAnActiveScene(async (scratch) => {
    if (!game.users.some(({ isGM }) => !isGM))
      return ["person", "Run this again in a world that has players"];
    // Limited permission shows players a note, but does not list its entry in their journal.
    const { LIMITED, NONE } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const pageId = foundry.utils.randomID();
    const pages = [{ _id: pageId, name: "Secret", ownership: { default: NONE } }];
    const entry = await scratch.entry({ ownership: { default: LIMITED }, pages });
    const linked = { x: MIDDLE, y: MIDDLE, entryId: entry.id };
    const notes = notesOf(await makeScene(scratch, { notes: [linked, { ...linked, pageId }] }));
    const [open, secret] = [entry, entry.pages.get(pageId)].map((journal) =>
      notes.find((note) => note.journal === journal?.uuid),
    );
    demand(open?.name === entry.name && secret?.name === "Secret", "A note lost its journal or its name");
    demand(secret.hidden, "A secret page was taken for public");
    demand(!open.hidden, "An entry that players may see was taken for secret");
    return ["ok"];
  }),

  "A ship's token is found and moved while its scene is not viewed": besideAnActiveScene(async (scratch) => {
    const [linked, unlinked] = [await scratch.actor(), await scratch.actor()];
    const tokens = [
      { name: "linked", actorId: linked.id, actorLink: true },
      { name: "unlinked", actorId: unlinked.id, actorLink: false },
      { name: "actorless" },
    ];
    const scene = await makeScene(scratch, { tokens });
    const ships = {
      linked: { ship: linked.uuid, name: "" },
      unlinked: { ship: unlinked.uuid, name: "" },
      actorless: { ship: "", name: "actorless" },
    };
    for (const [kind, ship] of Object.entries(ships)) {
      const { outcome } = await moveToken({
        do: "token",
        scene: scene.uuid,
        ...ship,
        across: 0.5,
        down: 0.5,
      });
      demand(outcome !== "missing", `The ${kind} token was not found`);
      const middle = () => scene.tokens.getName(kind)?.getCenterPoint();
      const isThere = () => middle()?.x === MIDDLE && middle()?.y === MIDDLE;
      await eventually(isThere, `The ${kind} token did not get there`);
    }
    return ["ok"];
  }),

  "Foundry says when a token is deleted": besideAnActiveScene(async (scratch) => {
    const scene = await makeScene(scratch, { tokens: [{ name: scratch.name }] });
    const deletions = scratch.record<[TokenDocument]>("deleteToken");
    await scene.tokens.contents[0]?.delete();
    await eventually(
      () => deletions.some(([{ parent }]) => parent?.id === scene.id),
      "The hook did not fire",
    );
    return ["ok"];
  }),
};
