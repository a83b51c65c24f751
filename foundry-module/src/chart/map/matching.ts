// Which places a search means.
import type { Place } from "../copy.ts";

/** People type names without their accents, apostrophes and capitals. */
const folded = (text: string) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[\s-]+/g, " ")
    .toLowerCase()
    .trim();

/** Best first: the whole name, its start, the start of a word, anywhere in it, and then its region. */
export function matching(
  places: Iterable<Place>,
  typed: string,
  regionOf: (place: Place) => string,
): Place[] {
  const wanted = folded(typed);
  if (!wanted) return [];
  const ranked = Array.from(places, (place) => {
    const name = folded(place.name);
    const tests = [
      name === wanted,
      name.startsWith(wanted),
      name.includes(` ${wanted}`),
      name.includes(wanted),
    ];
    return { place, rank: [...tests, folded(regionOf(place)).includes(wanted)].indexOf(true) };
  });
  return ranked
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.place.name.length - b.place.name.length)
    .map(({ place }) => place);
}
