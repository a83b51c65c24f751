// The server lays this window out, and says when the GM of an older world has yet to see it.
import { link } from "../link.ts";
import { openForm } from "./open-form.ts";

export function offerNewRulings(): void {
  link.frames.listen((frame) => {
    if (frame.type === "standing" && frame.offers_rulings) void openForm({ form: "new_rulings" });
  });
}
