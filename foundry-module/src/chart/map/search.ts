// The map's search box, and the list of places under it.
import { select } from "d3-selection";
import { word } from "../../words.ts";
import type { Place } from "../copy.ts";
import { nameOfRegion } from "../describing.ts";
import { chartNow } from "../state.ts";
import { matching } from "./matching.ts";

const MOST_SHOWN = 8;

export function bindSearch(root: HTMLElement, onFound: (place: Place) => void, onLeave: () => void): void {
  const box = root.querySelector("input") as HTMLInputElement;
  const list = root.querySelector("[role=listbox]") as HTMLElement;
  const regionOf = ({ region }: Place) => nameOfRegion(chartNow()?.regions ?? {}, region);
  let found: Place[] = [];
  let active = 0;

  const draw = () => {
    const rows = select(list)
      .selectAll("li")
      .data(found)
      .join("li")
      .attr("role", "option")
      .attr("id", (_, index) => `${list.id}-${index}`)
      .attr("aria-selected", (_, index) => index === active)
      .text(({ name }) => name)
      .on("click", (_, place) => choose(place));
    rows.append("small").text(regionOf);
    select(root)
      .select("[role=status]")
      .text(box.value.trim() && !found.length ? word("chart.not_found") : "");
    select(box)
      .attr("aria-expanded", found.length > 0)
      .attr("aria-activedescendant", found.length ? `${list.id}-${active}` : null);
  };
  const search = (typed: string) => {
    if (box.value !== typed) box.value = typed;
    found = matching(chartNow()?.places.values() ?? [], typed, regionOf).slice(0, MOST_SHOWN);
    active = 0;
    draw();
  };
  const choose = (place?: Place) => {
    search("");
    onLeave();
    if (place) onFound(place);
  };

  // The map may be inside a form, which would take these for edits of its own.
  for (const type of ["input", "change"]) box.addEventListener(type, (event) => event.stopPropagation());
  box.addEventListener("input", () => search(box.value));
  // The list is shown only while the box has focus, so a click on it must leave the focus there.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      active = (active + step + found.length) % (found.length || 1);
      draw();
    } else if (event.key === "Escape") choose();
    else if (event.key !== "Enter") return;
    else if (found.length) choose(found[active]);
    event.preventDefault();
    event.stopPropagation();
  });
}
