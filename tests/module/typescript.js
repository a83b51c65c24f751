// Lets Node import the module's TypeScript as it stands: node --import ./tests/module/typescript.js FILE
import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

// Node loads this file again on a thread of its own, and calls `load` there.
if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const { transform } = await import("esbuild");
  const options = { loader: "ts", target: "es2023", sourcefile: url, sourcemap: "inline" };
  const { code } = await transform(await readFile(new URL(url), "utf8"), options);
  return { format: "module", source: code, shortCircuit: true };
}
