// Voidhelm's module only presents: it shows what the server gives it and forwards what people click.
import { api } from "./api.ts";
import { showBadge } from "./badge.ts";
import { answers, openChannel } from "./channel.ts";
import { listenForChart } from "./chart/state.ts";
import { watchChat } from "./chat/log.ts";
import { addEntryPoints } from "./entry-points.ts";
import { startForwarding } from "./forwarding.ts";
import { routeFrames } from "./frame-router.ts";
import { link } from "./link.ts";
import { followSecretVoyages } from "./secret-voyages.ts";
import { clearLeftovers } from "./self-test/scratch.ts";
import { answerSelfTests } from "./self-test/sockets.ts";
import { registerSettings } from "./settings.ts";
import { reportSheetEdits } from "./sheet-edits.ts";
import { loadTemplates } from "./templates.ts";
import { receiveView } from "./views.ts";
import { ConnectionWindow } from "./windows/connection.ts";
import { followWorld } from "./windows/following.ts";
import { offerNewRulings } from "./windows/new-rulings.ts";
import { showSecretVoyages } from "./windows/secret-voyage.ts";
import { VoyageWindow } from "./windows/voyage.ts";

Hooks.once("init", () => {
  registerSettings();
  game.settings.registerMenu("voidhelm", "connection", {
    name: "VOIDHELM.connection.title",
    label: "VOIDHELM.connection.open",
    hint: "VOIDHELM.connection.hint",
    icon: "fa-solid fa-compass",
    type: ConnectionWindow,
    restricted: true,
  });
  loadTemplates();
  watchChat();
  addEntryPoints();
  game.modules.get("voidhelm").api = api;
});

Hooks.once("ready", () => {
  openChannel();
  followWorld();
  listenForChart();
  answerSelfTests();
  // A connected tab has the private view from the server, which the public one must not replace.
  answers.listen((message) => message.kind === "view" && !link.online && receiveView(message.view));
  if (!game.user.isGM) return;
  startForwarding();
  routeFrames();
  offerNewRulings();
  reportSheetEdits();
  followSecretVoyages();
  showSecretVoyages();
  VoyageWindow.openWhenGmIsNeeded();
  link.start();
  showBadge();
  void clearLeftovers();
});
