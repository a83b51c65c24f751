// The module without its windows, started as `main.ts` starts it. It is run afresh for each tab.
import { ask } from "../../../foundry-module/src/asking.ts";
import { openChannel } from "../../../foundry-module/src/channel.ts";
import { startForwarding } from "../../../foundry-module/src/forwarding.ts";
import { routeFrames } from "../../../foundry-module/src/frame-router.ts";
import { link } from "../../../foundry-module/src/link.ts";
import { followSecretVoyages } from "../../../foundry-module/src/secret-voyages.ts";
import { registerSettings } from "../../../foundry-module/src/settings.ts";
import { reportSheetEdits } from "../../../foundry-module/src/sheet-edits.ts";
import { loadTemplates } from "../../../foundry-module/src/templates.ts";

registerSettings();
loadTemplates();
openChannel();
if (game.user.isGM) {
  startForwarding();
  routeFrames();
  reportSheetEdits();
  followSecretVoyages();
  link.start();
}

export { ask };
