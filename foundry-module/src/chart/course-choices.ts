// What a click on the Navigate dialog's map changes, and how the ways that come back are laid out.
import type { Course, NoOdds, Odds, ShownWay, Waypoint } from "../protocol.d.ts";
import type { Changes } from "../windows/filling.ts";
import { percent, say, whole, word } from "../words.ts";

/** What a place can be picked as. Each is the form's `chart.` edit of that name. */
export type Role = "from" | "to" | "stops" | "avoid";
export type Lists = Record<"stops" | "avoid", string[]>;

const MOST_NAMED = 4;

/** A place has one role at a time, and picking it again as a stop or to avoid takes it off that list. */
export function changesFor(role: Role, place: string, lists: Lists): Changes {
  const listed = (list: keyof Lists) => {
    const others = lists[list].filter((id) => id !== place);
    return (role === list && !lists[list].includes(place) ? [...others, place] : others).join(",");
  };
  return {
    ...(role in lists ? {} : { [`chart.${role}`]: place }),
    "chart.stops": listed("stops"),
    "chart.avoid": listed("avoid"),
    // Leaving the lanes is a choice for one trip, which must not carry over unnoticed to the next click.
    "chart.way": undefined,
    "chart.uncharted": undefined,
  };
}

function via(places: Waypoint[]): string {
  const names = places.slice(1, -1).map(({ name }) => name);
  if (!names.length) return word("course.direct");
  const more = names.length > MOST_NAMED ? names.splice(MOST_NAMED - 1).length : 0;
  return word(more ? "course.via_more" : "course.via", { places: names.join(", "), more });
}

function titleOf({ key, best_for }: ShownWay): string {
  const aims = best_for.map((aim) => word(`course.aim.${aim}`));
  return aims.join(" · ") || word(key === "uncharted" ? "course.uncharted" : "course.other");
}

function summary({ forecast: { endings, figures } }: Odds) {
  const [hope, time] = [endings[0], figures[0]];
  return {
    hope: hope && { label: hope.label, chance: percent(hope.share) },
    // The mean, and not the typical figure, since that is what makes a way the fastest.
    time: time && word("course.time", { label: say(time.label), mean: whole(time.mean) }),
    shares: endings.map(({ share }) => 100 * share),
  };
}

export function waysContext({ ways, chosen }: Course, oddsOf: (way: string) => Odds | NoOdds | undefined) {
  return ways.map((way) => {
    const [odds, legs] = [oddsOf(way.key), way.places.length - 1];
    return {
      key: way.key,
      notes: way.notes,
      chosen: way.key === chosen,
      title: titleOf(way),
      legs: word(legs === 1 ? "course.one_leg" : "course.legs", { count: legs }),
      via: via(way.places),
      path: way.places.map(({ name }) => name).join(" → "),
      odds: odds?.type === "odds" ? summary(odds) : undefined,
      failure: odds?.type === "no_odds" ? odds.reason : undefined,
    };
  });
}
