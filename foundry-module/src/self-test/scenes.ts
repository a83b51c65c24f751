// What tying the chart to a scene takes for granted.
import { notesOf, pictureOf } from "../chart/scene.ts";
import { moveToken } from "../chores/token.ts";
import { type Checks, demand, eventually } from "./check.ts";
import { markOf } from "./scratch.ts";

const PICTURE = "icons/svg/sun.svg";
const SIDE = 2000;
// A quarter of the scene's width is padding on each side, so this is the middle of its picture.
const MIDDLE = 1500;

export const sceneChecks: Checks = {
  "A scene gives its picture and notes, and a token moves while it is not viewed": async (scratch) => {
    // Foundry makes a world's first scene the active one, which would bring every player to it.
    if (!game.scenes.some(({ active }) => active)) return ["person", "Activate a scene, and run this again"];
    const { name } = scratch;
    const background = { src: PICTURE };
    const data = {
      ...{ name, width: SIDE, height: SIDE, padding: 0.25, grid: { size: 100 }, navigation: false },
      ...(game.release.generation < 14 ? { background } : { levels: [{ name, background }] }),
      notes: [{ x: MIDDLE, y: MIDDLE, text: name }],
      tokens: [{ name, x: 0, y: 0 }],
    };
    const scene = await scratch.make(game.scenes, (_id) =>
      Scene.create({ ...data, _id, flags: { voidhelm: markOf(_id) } }, { keepId: true }),
    );
    demand(pictureOf(scene) === PICTURE, "Its picture was not found");
    const [note] = notesOf(scene);
    demand(
      note?.name === name && note.across === 0.5 && note.down === 0.5,
      "Its note is not where it was put",
    );

    await moveToken({ do: "token", scene: scene.uuid, ship: "", name, across: 0.5, down: 0.5 });
    const middle = () => scene.tokens.getName(name)?.getCenterPoint();
    await eventually(() => middle()?.x === MIDDLE && middle()?.y === MIDDLE, "Its token did not get there");
    return ["ok"];
  },
};
