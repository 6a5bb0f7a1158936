// The static site beside the program on one thread: its size, a first visit, and five-man tables.
// With a file of studies as its argument, it instead compares the two's rulings on them.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { answersOfServer, answersOfSite, comparable } from "../tests/direct.js";
import { dist, launchOptions, serve, serveSite } from "../tests/program.js";

const VISITS = 5;
/** A position of each ending that docs/speed.md measures. */
const POSITIONS = {
  KQRvKR: "4k3/7r/8/8/8/8/8/RQ1K4 w - - 0 1",
  KRBvKR: "4k3/7r/8/8/8/8/8/R1BK4 w - - 0 1",
  KBNvKN: "4k1n1/8/8/8/8/8/8/1NBK4 w - - 0 1",
  KNNvKP: "4k3/7p/8/8/8/8/8/1N1K2N1 w - - 0 1",
  KRPvKR: "4k3/7r/8/8/8/8/1P6/R3K3 w - - 0 1",
};

const say = (line) => process.stdout.write(`${line}\n`);
const site = await serveSite();

/** Gives `work` a page in a new profile on disk, since a private window stores only in memory. */
async function inNewBrowser(work) {
  const profile = await mkdtemp(join(tmpdir(), "assay-profile-"));
  const context = await chromium.launchPersistentContext(profile, launchOptions);
  context.setDefaultTimeout(120_000);
  try {
    return await work(context.pages()[0]);
  } finally {
    await context.close();
    await rm(profile, { recursive: true, force: true });
  }
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Waits until some element has this text. Playwright's own waits look only now and then. */
const shown = (page, selector, text) =>
  page.waitForFunction(
    ([selector, text]) => document.querySelector(selector)?.textContent.startsWith(text),
    [selector, text],
    { polling: 10 },
  );

async function measureSize() {
  let bytes = 0;
  for (const file of await readdir(dist, { recursive: true, withFileTypes: true })) {
    if (file.isFile()) bytes += gzipSync(await readFile(join(file.parentPath, file.name))).length;
  }
  say(`The site with gzip: ${(bytes / 1e6).toFixed(2)} MB`);
}

async function visitSaavedra(page) {
  await page.goto(site.url);
  await shown(page, ".card strong", "Saavedra");
  await page.evaluate(() => document.querySelector(".card").click());
  await shown(page, ".badge", "Minor duals");
}

async function measureFirstVisits() {
  const times = [];
  for (let visit = 0; visit < VISITS; visit++) {
    times.push(await inNewBrowser((page) => secondsOf(() => visitSaavedra(page))));
  }
  say(`From a first visit to Saavedra's ruling: ${times.map((it) => it.toFixed(2)).join(", ")} s`);
}

/** The seconds from setting up a position until the page at `url` shows its values, and those. */
function lookUp(url, fen) {
  return inNewBrowser(async (page) => {
    await page.goto(url);
    await shown(page, ".card strong", "Saavedra");
    const seconds = await secondsOf(async () => {
      await page.goto(`${url}#${new URLSearchParams({ fen, view: "tables" })}`);
      await shown(page, ".pair .side-value", "");
    });
    return { seconds, values: await page.locator(".pair").innerText() };
  });
}

/** The program's time is that of its bare answer, with no browser beside it. */
async function measureTable(ending, fen) {
  const server = await serve(5, "--threads", "1");
  const program = await secondsOf(() => answersOfServer(server.url, [["/page/tables", fen]]));
  const expected = await lookUp(server.url, fen).finally(server.stop);
  const { seconds, values } = await lookUp(site.url, fen);

  const isEqual = values === expected.values;
  const times = `program ${program.toFixed(2)} s, site ${seconds.toFixed(2)} s`;
  say(`${ending}: ${times}, ${(seconds / program).toFixed(2)}x, ${isEqual ? "equal" : "UNEQUAL"}`);
  if (!isEqual) process.exitCode = 1;
}

async function compareRulings(path) {
  const requests = [["/api/study?effort=quick", await readFile(path)]];
  const server = await serve(5, "--threads", "1");
  const [[expected], [answer]] = await Promise.all([
    answersOfServer(server.url, requests).finally(server.stop),
    inNewBrowser((page) => page.goto(site.url).then(() => answersOfSite(page, requests))),
  ]);

  const [ours, theirs] = [answer, expected].map((text) => comparable(text.trimEnd()));
  const unequal = theirs.filter((ruling, place) => !isDeepStrictEqual(ruling, ours[place]));
  say(`Equal rulings: ${theirs.length - unequal.length} of ${theirs.length}`);
  if (unequal.length > 0) say(`Unequal: ${unequal.map((ruling) => ruling.index).join(", ")}`);
  if (unequal.length > 0) process.exitCode = 1;
}

try {
  if (process.argv[2]) {
    await compareRulings(process.argv[2]);
  } else {
    await measureSize();
    await measureFirstVisits();
    for (const [ending, fen] of Object.entries(POSITIONS)) await measureTable(ending, fen);
  }
} finally {
  await site.stop();
}
