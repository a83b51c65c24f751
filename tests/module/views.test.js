import assert from "node:assert/strict";
import { test } from "node:test";
import { receiveView, viewOf } from "../../foundry-module/src/views.ts";

test("a GM's private view gives way only to a newer public one", () => {
  const secret = { voyage: "one", revision: 5, gm: {} };
  receiveView(secret, true);
  receiveView({ voyage: "one", revision: 5, gm: null });
  assert.equal(viewOf("one"), secret);
  receiveView({ voyage: "one", revision: 6, gm: null });
  assert.equal(viewOf("one").revision, 6);
});

test("the server can turn a voyage back, as it does after a restore", () => {
  receiveView({ voyage: "two", revision: 5, gm: {} }, true);
  receiveView({ voyage: "two", revision: 2, gm: {} }, true);
  assert.equal(viewOf("two").revision, 2);
});
