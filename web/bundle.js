// The files of the page, for the program and for the static site alike.
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";

import { build } from "esbuild";

const here = import.meta.dirname;
const FONT = "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
const ONLY_ON_THE_SITE = ["@bjorn3/browser_wasi_shim"];

async function licences(isSite) {
  const { dependencies } = JSON.parse(await readFile(join(here, "package.json"), "utf8"));
  const parts = [
    "Assay is free software under the GNU General Public License, version 3 or later.\n" +
      "The pieces are by Colin M. L. Burnett, under the same licence. This page also holds:",
  ];
  for (const [name, version] of Object.entries(dependencies)) {
    if (!isSite && ONLY_ON_THE_SITE.includes(name)) continue;
    const folder = join(here, "node_modules", name);
    const { license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    const file = (await readdir(folder)).findLast((file) => /^licen[cs]e/i.test(file));
    const text = license.startsWith("GPL") ? "" : await readFile(join(folder, file), "utf8");
    parts.push(`${name} ${version} (${license})\n\n${text}`.trim());
  }
  if (isSite) {
    const font = await readFile(join(here, "../crates/draw/assets/LICENSE-OpenSans.txt"), "utf8");
    parts.push(`Open Sans\n\n${font}`.trim());
  }
  return `${parts.join(`\n\n${"-".repeat(72)}\n\n`).replaceAll("\r", "")}\n`;
}

/** Runs esbuild with these further options, and returns each file's name and bytes. */
export async function scripts(options) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    outdir: "unwritten",
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari16.4"],
    legalComments: "none",
    lineLimit: 400,
    loader: { ".svg": "dataurl", ".pgn": "text" },
    external: ["inter.woff2"],
    ...options,
  });
  return outputFiles.map((file) => [basename(file.path), file.contents]);
}

/** The page's files by name. With `site`, its constants, the page is that of the static site. */
export async function page(site) {
  const host = site ? { conditions: ["site"], define: site } : {};
  return new Map([
    ...(await scripts({ entryPoints: { app: "src/main.tsx" }, format: "esm", ...host })),
    ["index.html", await readFile(join(here, "src/index.html"))],
    ["icon.svg", await readFile(join(here, "src/icon.svg"))],
    ["inter.woff2", await readFile(join(here, FONT))],
    ["licences.txt", new TextEncoder().encode(await licences(Boolean(site)))],
  ]);
}
