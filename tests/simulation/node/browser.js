// Holds the simulation's tabs. For each line of commands that it reads, it prints what the tabs then did.
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { foundryGlobals } from "./globals.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { outputFiles } = await build({
  entryPoints: [here("tab.js")],
  alias: { "partysocket/ws": here("socket.js") },
  bundle: true,
  globalName: "voidhelm",
  target: "es2023",
  write: false,
});

const tabs = new Map();
let deeds = [];
let now = 0;
let startModule;

function open(number, page) {
  const tell = (did, details) => deeds.push({ tab: number, did, ...details });
  const { globals, hear } = foundryGlobals(page, tell);
  const tab = { tell, hear, timers: new Set() };
  const scope = {
    ...globals,
    simulation: tab,
    setTimeout(run, ms, ...values) {
      const timer = { due: now + ms, run: () => run(...values) };
      tab.timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => tab.timers.delete(timer),
  };
  startModule ??= new Function(...Object.keys(scope), `${outputFiles[0].text}; return voidhelm;`);
  tab.module = startModule(...Object.values(scope));
  tabs.set(number, tab);
}

function wait(ms) {
  now += ms;
  for (const { timers } of tabs.values()) {
    for (const timer of timers) if (timer.due <= now && timers.delete(timer)) timer.run();
  }
}

function obey({ command, tab: number, ...details }) {
  const tab = tabs.get(number);
  const { order, id } = details;
  const commands = {
    reset: () => tabs.clear(),
    open: () => open(number, details),
    close: () => tabs.delete(number),
    wait: () => wait(details.ms),
    hear: () => tab.hear(details),
    connect: () => tab.socket.opened(),
    receive: () => tab.socket.received(details.data),
    disconnect: () => tab.socket.broken(),
    click: () => tab.module.ask(order, id).then((outcome) => tab.tell("outcome", { outcome })),
  };
  commands[command]();
}

const report = (error) => deeds.push({ did: "error", text: error.stack });
process.on("unhandledRejection", report);

createInterface({ input: process.stdin }).on("line", async (line) => {
  for (const command of JSON.parse(line)) {
    try {
      obey(command);
    } catch (error) {
      report(error);
    }
    // By the time this is over, every promise that can settle has.
    await setImmediate();
  }
  process.stdout.write(`${JSON.stringify(deeds)}\n`);
  deeds = [];
});
