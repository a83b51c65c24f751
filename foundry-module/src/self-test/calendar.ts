// What dates take for granted. The clock is only read, since it is the whole world's and others act on it.
import { worldNow } from "../chores/clock.ts";
import { dateInWords } from "../dates.ts";
import { plain } from "../words.ts";
import { byHand, type Checks, demand } from "./check.ts";

const inWords = (time: number) => dateInWords({ label: plain(""), time, imperial: "", lost: false });

export const calendarChecks: Checks = {
  "The world's calendar says how long a day is, and puts a time into words": async () => {
    const { time, calendar } = worldNow();
    demand(Number.isFinite(time), "The world has no time");
    const day = Object.values(calendar ?? {}).reduce((product, each) => product * each, 1);
    demand(day > 0, "It does not say how long a day is");
    const [today, tomorrow] = [inWords(time), inWords(time + day)];
    demand(today !== tomorrow, `It calls both today and tomorrow ${today}`);
    return ["ok", `Today is ${today}`];
  },

  "Moving the world's clock changes the date, and brings a secret voyage along": byHand(
    "Click Move the clock after a voyage, and say which calendar module you use",
  ),
};
