// Bundles the page into the folder that the program embeds. With --check, only compares.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";

import { page } from "./bundle.js";

const bundle = join(import.meta.dirname, "../src/serve/bundle");
const files = await page();

await mkdir(bundle, { recursive: true });
const stale = (await readdir(bundle)).filter((name) => !files.has(name));
for (const [name, bytes] of files) {
  const old = await readFile(join(bundle, name)).catch(() => null);
  if (!old?.equals(bytes)) stale.push(name);
}
if (!process.argv.includes("--check")) {
  for (const name of stale) {
    const path = join(bundle, name);
    await (files.has(name) ? writeFile(path, files.get(name)) : rm(path));
  }
} else if (stale.length > 0) {
  process.stderr.write(`The bundle is stale (${stale.join(", ")}). Run \`npm run build\`.\n`);
  process.exitCode = 1;
}
