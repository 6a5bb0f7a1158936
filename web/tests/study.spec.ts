import { expect, test } from "./workbench";

test("alternatives are coloured and explained, and their proofs play", async ({ bench, page }) => {
  await bench.example("Saavedra's study");
  await expect(bench.section("White to play and win")).toContainText(
    "Minor duals4.Kc3 also wins, in place of 4.Kb3. Judged: all 7 of White's moves, by proof.",
  );
  await expect(page.locator(".opinion")).toHaveCount(0);
  await expect(bench.button("Search deeper")).toBeHidden();
  const findings = bench.section("Solution").locator(".finding");
  await expect(findings).toHaveCount(5);
  const colours = await findings.evaluateAll((all) =>
    all.map((it) => getComputedStyle(it).borderLeftColor),
  );
  expect(new Set(colours).size).toBe(3);

  const before = await bench.exported("PGN");
  await bench
    .button("Minor dual 4.Kc3 Rd1 5.Kc2 Rd4 rejoins at the position after 5...Rd4")
    .press("Enter");
  await expect(bench.moves.locator(".borrowed")).toHaveText(["4.Kc3", "Rd1", "5.Kc2", "Rd4"]);
  await expect(bench.position).toHaveValue(/^8\/2P5\/8\/8\/3r4\/8\/2K5\/k7 w/);
  expect(await bench.exported("PGN")).toEqual(before);
  await bench.button("Keep").click();
  expect((await bench.exported("PGN")).toString()).toMatch(/minor dual }\s+4\.\s+Kc3\s+Rd1/);

  await bench.button("Graph").click();
  await expect(page.locator(".graph .node")).toHaveCount(14);
  await expect(page.locator(".graph .node:not(.critical)")).toHaveText([
    "Start",
    "4.Kb3",
    "4...Rd3+",
    "5.Kc2",
  ]);
  await bench.button("6.c8=R").press("Enter");
  await expect(bench.position).toHaveValue(/^2R5/);
  await bench.button("3.Kb6 repeats the position after 1.c7").press("Enter");
  await expect(bench.position).toHaveValue(/^8\/2P5\/1K6\/3r4/);
  await bench.keys("Escape");
  await expect(bench.moves.locator(".borrowed")).toHaveCount(0);

  expect((await bench.download("Exposition")).toString()).toContain("Minor duals: 4.Kc3 also wins");
  expect((await bench.download("Annotated PGN")).toString()).toContain("time-waster");
});

test("the audit follows the moves as they are played", async ({ bench }) => {
  await bench.visit({ fen: "8/5P1k/5K2/8/8/8/8/8 w - - 0 1", view: "study" });
  await expect(bench.section("White to play and win (guessed)")).toContainText(
    "the key is the tables' own",
  );
  await bench.type("f8=Q");
  await expect(bench.section("White to play and win (guessed)")).toContainText(
    "Faulty line1.f8=Q only draws",
  );
});

test("a bust names the better defence, whose line plays", async ({ bench, page }) => {
  await bench.visit();
  await bench.paste('[FEN "8/8/4k3/8/8/8/4P3/4K3 b"]\n\n1... Kd7 2. Kd2 Kd8 3. Kd3 1-0');
  const ruling = bench.section("Black to play, White to win");
  await expect(ruling).toContainText("BustBlack errs with 2...Kd8, where");
  await expect(bench.button("Graph")).toBeHidden();
  await page.getByRole("button", { name: /^Refutation/ }).click();
  await expect(bench.moves.locator(".borrowed").first()).toHaveText(/^2\.\.\.K[cde]6/);
});

test("a collection is audited, and sorts by verdict", async ({ bench, page }) => {
  await bench.example("Four pawn endings");
  await bench.button("Audit all").click();
  const verdicts = page.locator("tbody .badge");
  await expect(verdicts).toHaveText(["Sound", "Sound", "Sound", "Faulty line"]);
  await bench.button("Ruling").click();
  await expect(verdicts.first()).toHaveText("Faulty line");
  await bench.button("Ruling").click();
  await verdicts.last().click();
  await expect(bench.section("White to play and win")).toContainText("3.e4 only draws");
});

test("six-man work waits for a click, in both views @server", async ({ bench, requests }) => {
  const work = /\/page\/(study|tables)/;
  const asked = () => requests.made.filter((address) => work.test(address));
  // The requests are held back, so that nothing is built.
  await requests.hold(work);
  await bench.visit({ fen: "4k3/8/8/p6p/P6P/8/8/4K3 w - - 0 1", view: "tables" });
  await expect(bench.button("Build them")).toBeVisible();
  await bench.view("Study");
  await bench.type("Kd2");
  await expect(bench.section("Audit")).toContainText(/KPPvKPP.*take about .* of disk/);
  expect(asked()).toEqual([]);
  await bench.button("Audit the study").click();
  await expect.poll(asked).toEqual([expect.stringContaining("/page/study")]);
});
