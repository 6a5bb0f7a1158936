// Builds the static site into `dist`. ASSAY_DOWNLOADS is the address that it gives for the program.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import process from "node:process";

import { page, scripts } from "./bundle.js";

const root = join(import.meta.dirname, "..");
const dist = join(import.meta.dirname, "dist");
const PLATFORM = "wasm32-wasip1";
/** As the server's header has it, and with leave to compile WebAssembly. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; " +
  "base-uri 'none'; form-action 'none'";

async function compileModule() {
  const command = [".ci/cross", PLATFORM, "build", "--package", "assay-site", "--profile", "site"];
  execFileSync("bash", command, { cwd: root, stdio: "inherit" });
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  return readFile(join(target, "cross", PLATFORM, "site/assay_site.wasm"));
}

const files = await page({ DOWNLOADS: JSON.stringify(process.env.ASSAY_DOWNLOADS ?? "") });
files.set(...(await scripts({ entryPoints: { worker: "src/site/worker/main.ts" } }))[0]);
files.set("assay.wasm", await compileModule());

// All but the first page is in a folder named after its contents, so no cache mixes two versions.
const hash = createHash("sha256").update(POLICY);
for (const bytes of files.values()) hash.update(bytes);
const version = hash.digest("hex").slice(0, 12);
const index = String(files.get("index.html"))
  .replaceAll('="/', `="${version}/`)
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    $&`);
files.delete("index.html");

const paths = [...files.keys()].map((name) => `${version}/${name}`);
const [offline] = await scripts({
  entryPoints: { offline: "src/site/offline.ts" },
  define: { VERSION: JSON.stringify(version), FILES: JSON.stringify(paths) },
});

await rm(dist, { recursive: true, force: true });
await mkdir(join(dist, version), { recursive: true });
for (const [name, bytes] of files) await writeFile(join(dist, version, name), bytes);
for (const [name, bytes] of [offline, ["index.html", index]]) {
  await writeFile(join(dist, name), bytes);
}
process.stdout.write(`The site is in ${dist}\n`);
