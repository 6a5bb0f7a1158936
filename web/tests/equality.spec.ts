/** The site's module gives the program's answers. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { answersOfServer, answersOfSite, comparable } from "./direct.js";
import { serve } from "./program.js";
import { expect, test } from "./workbench";

const example = (name: string) => readFileSync(join(import.meta.dirname, "../../examples", name));
const SAAVEDRA = "8/8/1KP5/3r4/8/8/8/k7 w";
const NESTED = `1. e4 ${"(1. d4 ".repeat(200)}${")".repeat(200)} *`;

const REQUESTS: [string, string | Buffer][] = [
  ["/api/study", example("saavedra.pgn")],
  ["/api/study?effort=quick", example("platov.pgn")],
  ["/api/study?variant=starchess", "w K14 P18* P20 k21"],
  [`/api/tables/probe?draw=${encodeURIComponent("8/2P5/8/8/3r4/8/2K5/k7 w")}`, SAAVEDRA],
  ["/api/zugs?material=KRvKN&kind=mutual", ""],
  ["/api/compose?material=KPvKP&count=3&sample=500&seed=7", ""],
  ["/api/force?at=all&batteries", example("opera.pgn")],
  ["/api/eval?depth=9&lines=2", example("opera.pgn")],
  ["/api/eval?depth=9&variant=atomic", "1. Nf3 f6"],
  ["/api/values/fit?no-elo&snapshot=random,end-2&seed=3", gzipSync(example("selfplay.pgn"))],
  ["/page/exposition", example("saavedra.pgn")],
  ["/page/picture?force", SAAVEDRA],
  ["/page/tree", NESTED],
];

test("every view's results equal the program's @site", async ({ bench, page }) => {
  await bench.visit();
  const server = await serve(5);
  const [expected, answers] = await Promise.all([
    answersOfServer(server.url, REQUESTS).finally(server.stop),
    answersOfSite(page, REQUESTS),
  ]);
  for (const [index, [address]] of REQUESTS.entries()) {
    expect.soft(expected[index], address).not.toMatch(/^(\{"error"|$)/);
    expect.soft(comparable(answers[index]), address).toEqual(comparable(expected[index]));
  }
});
