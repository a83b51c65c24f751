// What the panel beside the map says about the chart, a place or a lane.

import { mayRead } from "../journals.ts";
import type { FleetRow } from "../protocol.d.ts";
import type { Chart, Lane, Place } from "./copy.ts";
import { nameOfLane, traitsOf, whereabouts } from "./describing.ts";

/** `fleet` has the ships that this user may sail. */
export function panelContext(chart: Chart, selected: string, fleet: FleetRow[]) {
  const [place, lane] = [chart.places.get(selected), chart.lanes.get(selected)];
  const ships = chart.ships.filter(({ position }) => !place || position.place === place.id);
  return {
    place: place && placeContext(chart, place, fleet),
    lane: lane && laneContext(chart, lane),
    ships: lane
      ? []
      : ships.map((ship) => ({
          ...ship,
          secret: chart.secret?.includes(ship.id),
          where: whereabouts(chart, ship),
        })),
  };
}

function laneContext(chart: Chart, lane: Lane) {
  const ends = [lane.start, lane.end].map((id) => chart.places.get(id));
  return { ...lane, name: nameOfLane(chart, lane), ends };
}

function placeContext(chart: Chart, place: Place, fleet: FleetRow[]) {
  const lanes = [...chart.lanes.values()]
    .filter(({ start, end }) => start === place.id || end === place.id)
    .map((lane) => ({
      ...lane,
      other: chart.places.get(lane.start === place.id ? lane.end : lane.start),
      arrow: lane.one_way && (lane.start === place.id ? "→" : "←"),
    }))
    .sort((a, b) => (a.other?.name ?? "").localeCompare(b.other?.name ?? ""));
  const isHere = ({ subject }: FleetRow) =>
    chart.ships.some(({ id, position }) => id === subject && position.place === place.id && !position.adrift);
  const sailing = new Set(fleet.filter(({ under_way }) => under_way).map(({ subject }) => subject));
  const idle = fleet.filter(({ voyage, subject }) => !voyage && !sailing.has(subject));
  const isOnChart = ({ subject }: FleetRow) => chart.ships.some(({ id }) => id === subject);
  return {
    ...place,
    traits: traitsOf(chart, place),
    lanes,
    readable: mayRead(place.journal),
    journals: chart.private && journalChoices(place.journal),
    // A GM owns every ship in the world, and would be offered them all.
    mayCome: place.hidden ? [] : idle.filter((row) => !isHere(row) && (!game.user.isGM || isOnChart(row))),
    mayBePut: idle,
  };
}

function journalChoices(linked: string) {
  const entries = game.journal.map(({ uuid, name }) => ({ uuid, name, chosen: uuid === linked }));
  entries.sort((a, b) => a.name.localeCompare(b.name));
  return { entries, elsewhere: entries.some(({ chosen }) => chosen) ? "" : linked };
}
