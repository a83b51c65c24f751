// What dates and each ship's journal folder take for granted.
import { folderOf } from "../chores/record.ts";
import { FLAGS_VERSION } from "../flags.ts";
import { type Checks, demand } from "./check.ts";
import { markOf } from "./scratch.ts";

export const recordChecks: Checks = {
  "A journal folder is found by its flag, and holds an entry": async (scratch) => {
    const { name } = scratch;
    const subject = foundry.utils.randomID();
    const { id } = await scratch.make(game.folders, (_id) => {
      const flags = { voidhelm: { version: FLAGS_VERSION, subject, name, ...markOf(_id) } };
      return Folder.create({ _id, name, type: "JournalEntry", flags }, { keepId: true });
    });
    demand(game.folders.get(id ?? "")?.flags.voidhelm?.subject === subject, "It lost its flag");
    const folder = await folderOf({ subject, ship: name, folder: id ?? "" });
    const entry = await scratch.make(game.journal, (_id) =>
      JournalEntry.create({ _id, name, folder, flags: { voidhelm: markOf(_id) } }, { keepId: true }),
    );
    demand(entry.folder?.id === id, "The entry is not in it");
    return ["ok"];
  },

  "The world's calendar puts a time into words": async () => {
    const { worldTime, calendar } = game.time;
    const day = calendar.days.hoursPerDay * calendar.days.minutesPerHour * calendar.days.secondsPerMinute;
    demand(day > 0, "It does not say how long a day is");
    const [today, tomorrow] = [worldTime, worldTime + day].map((each) => calendar.format(each));
    demand(today !== tomorrow, `It calls both today and tomorrow ${today}`);
    return ["ok", `Today is ${today}`];
  },
};
