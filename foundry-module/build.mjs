// Builds the module into the Python package, which ships it.
import { cp, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const out = here("../bridge/voidhelm_bridge/built_module");

await rm(out, { recursive: true, force: true });
for (const path of ["module.json", "lang", "templates"]) {
  await cp(here(path), `${out}/${path}`, { recursive: true });
}
await build({
  entryPoints: { voidhelm: here("src/main.ts"), "styles/voidhelm": here("styles/voidhelm.css") },
  outdir: out,
  bundle: true,
  format: "esm",
  target: "es2023",
  legalComments: "eof",
  logLevel: "warning",
});
