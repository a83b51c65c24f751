// The chart's part of the Navigate dialog: a map to pick places on, and the ways that the server finds.

import type { Course, NoOdds, Odds } from "../protocol.d.ts";
import type { Changes } from "../windows/filling.ts";
import type { OddsWait } from "../windows/odds-wait.ts";
import { word } from "../words.ts";
import { changesFor, type Lists, type Role, waysContext } from "./course-choices.ts";
import { StarMap } from "./star-map.ts";

export interface Dialog {
  change(changes: Changes): void;
  /** An edit that the server has not answered yet. */
  pending(path: string): string | boolean | undefined;
  refresh(): void;
}

const idsOf = (places: { id: string }[]) => places.map(({ id }) => id);

export class CoursePicker {
  readonly #dialog: Dialog;
  #course?: Course | null;
  #map?: StarMap;
  /** What the next pick is for, if a button has said so. */
  #asked?: Role;
  /** What the map last drew, so that odds coming in neither redraw it nor move the view. */
  #drawn = "";
  #framed = "";
  /** Each way's last odds, which stay on screen while new ones are worked out. */
  #lastOdds = new Map<string, Odds | NoOdds | undefined>();

  constructor(dialog: Dialog) {
    this.#dialog = dialog;
  }

  get #role(): Role {
    return this.#asked ?? (this.#course?.may_set_start && !this.#course.start ? "from" : "to");
  }

  context(course: Course | null | undefined, odds?: OddsWait) {
    this.#course = course;
    if (!course) return null;
    const earlier = this.#lastOdds;
    this.#lastOdds = new Map(course.ways.map(({ key }) => [key, odds && (odds.of(key) ?? earlier.get(key))]));
    const ways = waysContext(course, (key) => this.#lastOdds.get(key));
    return {
      ...course,
      role: this.#role,
      no_way: course.no_way ?? (course.start && course.goal && !ways.length && word("course.unready")),
      hint: word(`course.hint.${this.#role === "to" && course.goal ? "elsewhere" : this.#role}`),
      ways: ways.map((way) => ({ ...way, busy: Boolean(odds && !odds.of(way.key)) })),
    };
  }

  /** Call after each drawing of the dialog. */
  drawn(root: HTMLElement): void {
    const [element, course] = [root.querySelector<HTMLElement>(".voidhelm-map"), this.#course];
    if (element !== this.#map?.element) {
      this.destroy();
      if (element) this.#map = new StarMap(element, { onPick: (place) => this.#pick(this.#role, place) });
    }
    if (!course || JSON.stringify(course) === this.#drawn) return;
    this.#drawn = JSON.stringify(course);
    this.#map?.showWays(course.ways, course.chosen, {
      stops: idsOf(course.stops),
      avoid: idsOf(course.avoid),
    });
    const places = [...new Set(course.ways.flatMap((way) => idsOf(way.places)))].sort();
    if (places.length && places.join() !== this.#framed) this.#map?.frame(places);
    this.#framed = places.join();
  }

  /** A button with a `place` takes it off that role's list. Any other says what the next pick is for. */
  press({ role, place }: DOMStringMap): void {
    if (place) {
      this.#pick(role as Role, place);
    } else {
      this.#asked = role === this.#asked ? undefined : (role as Role);
      this.#dialog.refresh();
    }
    this.#map?.surface.focus({ preventScroll: true });
  }

  destroy(): void {
    this.#map?.destroy();
    this.#map = undefined;
    this.#drawn = this.#framed = "";
  }

  #pick(role: Role, place: string): void {
    const listed = (list: keyof Lists) => {
      const pending = this.#dialog.pending(`chart.${list}`);
      return typeof pending === "string"
        ? pending.split(",").filter(Boolean)
        : idsOf(this.#course?.[list] ?? []);
    };
    this.#asked = undefined;
    this.#dialog.change(changesFor(role, place, { stops: listed("stops"), avoid: listed("avoid") }));
    this.#dialog.refresh();
  }
}
