// Checks, inside a real Foundry, what the module assumes about it. The report is for Voidhelm's
// maintainers, so it is in English whatever the reader's language.
import { link, PROTOCOL } from "../link.ts";
import { pairing } from "../settings.ts";
import { messageOf } from "../words.ts";
import { calendarChecks } from "./calendar.ts";
import { cardChecks } from "./cards.ts";
import { byHand, type Checks, type Finding } from "./check.ts";
import { encounterChecks } from "./encounters.ts";
import { interfaceChecks } from "./interface.ts";
import { journalChecks } from "./journals.ts";
import { sceneChecks } from "./scenes.ts";
import { inTime, Scratch } from "./scratch.ts";
import { sheetChecks } from "./sheets.ts";
import { socketChecks } from "./sockets.ts";

const LONGEST_DETAIL = 300;
// The report is longer than its box, so what needs attention comes first.
const ORDER: Finding[0][] = ["BROKEN", "person", "noted", "ok"];

const CHECKS: Checks = {
  ...cardChecks,
  ...sheetChecks,
  ...journalChecks,
  ...sceneChecks,
  ...encounterChecks,
  ...calendarChecks,
  ...interfaceChecks,
  ...socketChecks,
  "The browser's local-network prompt lets a hosted Foundry connect": byHand(
    "Say which host, and what you saw",
  ),
  "The module installs from its manifest URL": byHand("Say how you installed it"),
};

/** An error from Foundry or another module may name a user or an address. */
function withoutSecrets(words: string): string {
  const { address, token } = pairing();
  const hosts = [location.href, address, link.address]
    .filter((url) => URL.canParse(url))
    .map((url) => new URL(url).hostname);
  const secrets = [token, ...hosts, game.world.id, game.world.title, ...game.users.map(({ name }) => name)];
  const patterns = secrets
    .filter(Boolean)
    .sort((one, other) => other.length - one.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyOf = new RegExp(`\\w+://\\S+|(?<![a-z\\d])(${patterns.join("|")})(:\\d+)?(?![a-z\\d])`, "gi");
  return words.replace(anyOf, "[hidden]");
}

async function findingOf(check: Checks[string], scratch: Scratch): Promise<Finding> {
  try {
    return await inTime(check(scratch));
  } catch (error) {
    return ["BROKEN", messageOf(error)];
  }
}

function versions(): string[] {
  const dice = game.dice3d ? (game.modules.get("dice-so-nice")?.version ?? "present") : "absent";
  return [
    `Module: ${game.modules.get("voidhelm").version}, protocol ${PROTOCOL}`,
    `Server: ${link.serverVersion || "not reached"} (${link.state})`,
    `Foundry: ${game.version}, over ${location.protocol.replace(":", "")}`,
    `Game system: ${game.system.id} ${game.system.version}`,
    `Dice So Nice: ${dice}`,
    `Browser: ${navigator.userAgent}`,
  ];
}

export async function selfTest(): Promise<string> {
  const scratch = new Scratch();
  const findings: [string, Finding][] = [];
  for (const [assumption, check] of Object.entries(CHECKS)) {
    const offline: Finding = ["person", "This tab has lost Foundry. Run the self-test again"];
    findings.push([assumption, game.socket.connected ? await findingOf(check, scratch) : offline]);
  }
  const left = await scratch.clear();
  const tidied: Finding = left
    ? ["BROKEN", `Left behind: ${left}. Delete “${scratch.name}” by hand`]
    : ["ok"];
  findings.push(["What the self-test made is removed", tidied]);

  const marked = (wanted: Finding[0]) => findings.filter(([, [verdict]]) => verdict === wanted);
  const count = (wanted: Finding[0]) => marked(wanted).length;
  const lines = ORDER.flatMap(marked).map(([assumption, [verdict, detail]]) => {
    const told = detail ? `\n    ${withoutSecrets(detail).slice(0, LONGEST_DETAIL)}` : "";
    return `[${verdict}] ${assumption}${told}`;
  });
  const summary = `Voidhelm self-test: ${count("ok")} ok, ${count("BROKEN")} broken, ${count("person")} for a person`;
  return [summary, "", ...versions(), "", ...lines].join("\n");
}
