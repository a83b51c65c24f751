import { Signal } from "../signal.ts";

/** `ship` is the one to queue events for. With `onChart`, only that place's or lane's decks are listed. */
export interface DecksFocus {
  ship?: string;
  onChart?: { id: string; name: string };
}

/** The Encounters window opens forms, which open the voyage window, so importing it there would be a circle. */
export const decksWanted = new Signal<DecksFocus>();
