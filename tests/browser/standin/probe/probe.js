const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

window.heard = [];
const note = (...what) => void window.heard.push(what);

class Probe extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "probe",
    tag: "form",
    window: { title: "PROBE.Title", icon: "fa-solid fa-compass", contentClasses: ["standard-form"] },
    position: { width: 320, left: 650 },
    actions: { count: Probe.prototype.count },
    form: { handler: (_event, _form, data) => note("submit", data.object), closeOnSubmit: true },
  };
  static PARTS = {
    clicks: { template: "modules/probe/templates/clicks.hbs" },
    form: { template: "modules/probe/templates/form.hbs" },
  };
  clicks = 0;

  count() {
    this.clicks += 1;
    this.render({ parts: ["clicks"] });
  }

  async _prepareContext() {
    return { clicks: this.clicks };
  }
}

const open = () => new Probe().render({ force: true });
const look = { label: "PROBE.Open", icon: "fa-solid fa-compass" };

for (const hook of ["init", "i18nInit", "setup", "ready"]) Hooks.once(hook, () => note(hook));

Hooks.once("init", () => {
  game.modules.get("probe").api = { Probe };
  for (const scope of ["client", "world"]) {
    const onChange = (value) => note("setting", value);
    game.settings.register("probe", scope, {
      name: scope,
      scope,
      config: true,
      type: String,
      default: "",
      onChange,
    });
  }
  game.settings.registerMenu("probe", "menu", {
    ...look,
    name: "PROBE.Title",
    type: Probe,
    restricted: true,
  });
  for (const event of ["module.probe", "connect", "disconnect"]) {
    game.socket.on(event, (...args) => note(event, ...args));
  }
});

Hooks.on("renderChatMessageHTML", (message) => note("render", message.id));
Hooks.on("chatMessage", (_log, text) => {
  note("typed", text);
  return !text.includes("/probe");
});
Hooks.on("userConnected", (user, connected) => note("user", user.name, connected));
Hooks.on("updateWorldTime", (time, delta) => note("time", time, delta));
Hooks.on("getHeaderControlsActorSheetV2", (_sheet, controls) => controls.push({ ...look, onClick: open }));
Hooks.on("getActorSheetHeaderButtons", (_sheet, buttons) =>
  buttons.unshift({ ...look, class: "probe", onclick: open }),
);
Hooks.on("getSceneControlButtons", ({ tokens }) => {
  tokens.tools.probe = {
    name: "probe",
    title: look.label,
    icon: look.icon,
    order: 9,
    button: true,
    onChange: open,
  };
});
Hooks.on("getActorContextOptions", (_directory, entries) => {
  const choose = (row) => note("menu", game.actors.get(row.dataset.entryId).name);
  const v13 = { name: look.label, icon: `<i class="${look.icon}"></i>`, callback: choose };
  entries.push(game.release.generation === 13 ? v13 : { ...look, onClick: (_event, row) => choose(row) });
});
