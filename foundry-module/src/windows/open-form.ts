import type { Edits, FormTopic } from "./filling.ts";
import { FormWindow } from "./form.ts";
import { VoyageWindow } from "./voyage.ts";

/** Open one of the server's forms, or the voyage window if the server answers with a voyage. */
export const openForm = (topic: FormTopic, edits?: Edits) => FormWindow.open(topic, VoyageWindow.open, edits);
