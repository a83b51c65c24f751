// Builds the module into the Python package, which ships it, or into the folder given as an argument.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const root = dirname(here);
const out = resolve(process.argv[2] ?? join(root, "bridge/voidhelm_bridge/built_module"));

// What a build holds, so that an update removes only files that an earlier one put there.
const INVENTORY = "files.json";

const within = (folder, path) => relative(folder, path).replaceAll(sep, "/");

async function filesIn(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  const paths = entries.map((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : path;
  });
  return (await Promise.all(paths)).flat();
}

async function licenceOf(name) {
  const folder = join(root, "node_modules", name);
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to go with it`);
  const { version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  return `${name} ${version}\n\n${(await readFile(join(folder, file), "utf8")).trim()}\n`;
}

async function notices(inputs) {
  const names = inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const licences = await Promise.all([...new Set(names)].sort().map(licenceOf));
  return ["voidhelm.js includes these packages.\n", ...licences].join(`\n${"-".repeat(80)}\n\n`);
}

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { voidhelm: join(here, "src/main.ts"), "styles/voidhelm": join(here, "styles/voidhelm.css") },
  outdir: out,
  bundle: true,
  format: "esm",
  target: "es2023",
  legalComments: "eof",
  logLevel: "warning",
  metafile: true,
  write: false,
});

const built = new Map(outputFiles.map(({ path, contents }) => [within(out, path), contents]));
const copied = [await filesIn(join(here, "lang")), await filesIn(join(here, "templates"))].flat();
for (const path of [...copied, join(here, "module.json")])
  built.set(within(here, path), await readFile(path));
built.set("THIRD-PARTY-NOTICES.txt", await notices(Object.keys(metafile.inputs)));
const earlier = JSON.parse(await readFile(join(out, INVENTORY), "utf8").catch(() => "[]"));
built.set(INVENTORY, `${JSON.stringify([...built.keys()].sort(), null, 2)}\n`);

// Each file is renamed into place, so a browser that is loading the module never finds one missing.
const draft = `${out}.${process.pid}.tmp`;
for (const [name, contents] of built) {
  await mkdir(dirname(join(out, name)), { recursive: true });
  await writeFile(draft, contents);
  await rename(draft, join(out, name));
}
for (const name of earlier) if (!built.has(name)) await rm(join(out, name), { force: true });
