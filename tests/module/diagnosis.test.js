// Which cause is named for what the browser reports. What Chromium does report is in test_connection.py.
import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnose, tidyAddress } from "../../foundry-module/src/diagnosis.ts";

const TIDIED = {
  "": "ws://127.0.0.1:30303",
  " localhost:4000 ": "ws://localhost:4000",
  "http://helm.test": "ws://helm.test",
  "HTTPS://helm.test/Voidhelm": "wss://helm.test/Voidhelm",
  "WS://helm.test": "ws://helm.test",
};

for (const [typed, address] of Object.entries(TIDIED)) {
  test(`"${typed}" means ${address}`, () => assert.equal(tidyAddress(typed), address));
}

/** No request leaves the process: `answers` holds the body that each URL gives, and the rest fail. */
function browserAt(page, { answers = {}, permission = "granted" }) {
  const location = new URL(page);
  const globals = {
    location,
    isSecureContext: location.protocol === "https:",
    navigator: { permissions: { query: async () => ({ state: permission }) } },
    fetch: async (url) => (url in answers ? Response.json(answers[url]) : Promise.reject(new TypeError())),
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
}

const [PUBLIC, LOCAL] = ["https://foundry.test", "http://localhost:30000"];
const CAUSES = [
  ["bad_address", LOCAL, "ftp://helm.test"],
  ["bad_address", LOCAL, "ws://helm.test/#ship"],
  ["mixed_content", PUBLIC, "ws://helm.test"],
  ["mixed_content", PUBLIC, "ws://172.32.0.1"],
  ["permission", PUBLIC, "ws://172.31.0.1", { permission: "denied" }],
  ["permission", PUBLIC, "ws://[::1]", { permission: "prompt" }],
  ["not_running", PUBLIC, "ws://192.168.1.5"],
  ["not_running", LOCAL, "ws://localhost", { permission: "denied" }],
  ["insecure_page", "http://foundry.test", "ws://10.0.0.2"],
  ["certificate", PUBLIC, "wss://helm.test"],
  ["wrong_address", LOCAL, "ws://helm.test/a/", { answers: { "http://helm.test/a/health": {} } }],
  [
    "wrong_scheme",
    LOCAL,
    "ws://helm.test",
    { answers: { "https://helm.test/health": { server: "voidhelm" } } },
  ],
];

for (const [cause, page, address, reported = {}] of CAUSES) {
  test(`${address} from ${page} is ${cause}`, async () => {
    browserAt(page, reported);
    assert.equal(await diagnose(address), cause);
  });
}
