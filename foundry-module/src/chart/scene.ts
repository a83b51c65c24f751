// Reads a scene for the server: its picture, and its notes. Points go as shares of the picture.

import type { SceneNote, TieScene } from "../protocol.d.ts";
import { asName } from "./describing.ts";

/** The typings are v13's, whose scenes have no levels. */
type WithLevels = { initialLevel?: { background: { src: string | null } } | null };

export const sceneOf = (uuid?: string) => game.scenes.find((scene) => scene.uuid === uuid);

/** In v14 `background` is deprecated, and the picture belongs to a level. */
export function pictureOf(scene: Scene): string {
  const owner = "levels" in scene ? (scene as WithLevels).initialLevel : scene;
  return owner?.background.src ?? "";
}

/** A linked note is shown to those with Limited permission for its journal, and any other to everyone. */
function isHidden({ page, entry }: NoteDocument): boolean {
  const journal = page ?? entry;
  return Boolean(
    journal && !game.users.some((user) => !user.isGM && journal.testUserPermission(user, "LIMITED")),
  );
}

/** The coordinates of a note or a token include the scene's padding. */
export function notesOf(scene: Scene): SceneNote[] {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  return scene.notes.map((note) => ({
    name: asName(note.label),
    across: (note.x - sceneX) / sceneWidth,
    down: (note.y - sceneY) / sceneHeight,
    journal: (note.page ?? note.entry)?.uuid ?? "",
    hidden: isHidden(note),
  }));
}

/** Where a token's top-left corner goes, for its middle to be at this point of the picture. */
export function cornerFor(scene: Scene, token: TokenDocument, across: number, down: number) {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const { width, height } = token.getSize();
  return {
    x: Math.round(sceneX + across * sceneWidth - width / 2),
    y: Math.round(sceneY + down * sceneHeight - height / 2),
  };
}

export function tieTo(scene: Scene, withNotes: boolean): TieScene {
  return {
    edit: "tie_scene",
    scene: scene.uuid,
    name: asName(scene.name),
    src: pictureOf(scene),
    width: scene.dimensions.sceneWidth,
    height: scene.dimensions.sceneHeight,
    notes: withNotes ? notesOf(scene) : [],
  };
}
