/** Editing a study, in which nothing may be lost. */
import { expect, test } from "./workbench";

const SOLUTION = /1\. c7 .*Rd6\+ 2\. Kb5 .* 7\. Kb3/;

test("a man is shifted under the solution, which is then audited again", async ({ bench }) => {
  await bench.example("Saavedra's study");
  const original = await bench.pgn();
  await bench.keys("ArrowRight", "s");
  await bench.button("Done").click();
  expect(await bench.pgn()).toEqual(original);
  await expect(bench.position).toHaveValue(/^8\/2P5/);

  await bench.keys("s");
  await bench.drag("d5", "d2");
  await bench.button("Done").click();
  await expect(bench.section("White to play and win").locator(".badge")).toBeVisible();
  expect(await bench.pgn()).toMatch(/Saavedra.*FEN "8\/8\/1KP5\/8\/8\/8\/3r4\/k7 w/);
  expect(await bench.pgn()).toMatch(SOLUTION);

  // From e2 the rook cannot reach d6, but the moves wait for it.
  await bench.keys("s");
  await bench.drag("d2", "e2");
  await bench.button("Done").click();
  await expect(bench.moves.locator(".stranded").first()).toHaveText("Rd6+");
  await bench.keys("End");
  await expect(bench.position).toHaveValue(/^8\/2P5\/1K6\/8\/8\/8\/4r3/);
  await bench.reload();
  await bench.keys("s");
  await bench.drag("e2", "d5");
  await bench.button("Done").click();
  await expect(bench.moves.locator(".move").last()).toBeEnabled();
  expect(await bench.pgn()).toEqual(original);
});

test("other rules and the way back leave a study whole", async ({ bench, page, requests }) => {
  await bench.example("Saavedra's study");
  const original = await bench.pgn();
  for (const tour of [["atomic"], ["starchess"], ["antichess", "horde"]]) {
    for (const rules of [...tour, "standard"]) {
      const asked = requests.next(/page\/position/);
      await page.getByLabel("Variant").selectOption(rules);
      await asked;
      await bench.settled();
    }
    expect(await bench.pgn()).toEqual(original);
  }
});

test("the heading and the glyphs are edited, and glyphs are symbols", async ({ bench, page }) => {
  await bench.example("Saavedra's study");
  await bench.button("Edit the heading").click();
  await page.getByLabel("Authors").fill('A. "Composer"');
  await page.getByLabel("Source").fill("");
  await page.getByLabel("Source").pressSequentially("New tourney");
  await page.getByLabel("Stipulation").fill("=");
  await page.getByLabel("Stipulation").press("Enter");
  await expect(bench.section("White to play and draw")).toBeVisible();

  await bench.type("c7 $143");
  await bench.button("Comment on this move").click();
  await bench.button("Brilliant move").click();
  await expect(bench.moves.locator(".move").first()).toHaveText("c7!! ≤");
  expect(await bench.pgn()).toMatch(
    /"New tourney".*"A\. \\"Composer\\"".*Stipulation "=".* 1\. c7 \$3 \$143/,
  );
});

test("typed moves keep their glyphs, comments and variations", async ({ bench }) => {
  await bench.visit({ fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1" });
  await bench.type("c7 Rd6+");
  await bench.type("2.Kb5! {note} (2.Kc5? Rd1)");
  expect(await bench.pgn()).toContain("2. Kb5 $1 { note } ( 2. Kc5 $2 Rd1 )");
  await expect(bench.position).toHaveValue(/^8\/2P5\/3r4\/1K6/);
});

test("a comment needs no saving, and stops a proof that is playing", async ({ bench, page }) => {
  await bench.example("Saavedra's study");
  await page.getByRole("button", { name: /^Minor dual 4.Kc3/ }).click();
  await expect(bench.button("Pause")).toBeVisible();
  await bench.comment("as slow as");
  await expect(bench.button("Pause")).toBeHidden();
  await bench.comment(" can be");
  await bench.reload();
  expect(await bench.pgn()).toContain("{ as slow as can be }");

  // The words go as one, and come back, even across a reload.
  await bench.keys("z");
  expect(await bench.pgn()).not.toContain("slow");
  await bench.keys("y");
  expect(await bench.pgn()).toContain("as slow as can be");
});

test("a kept proof is no try of the author's", async ({ bench, page, requests }) => {
  await bench.example("Saavedra's study");
  await page.getByRole("button", { name: /^Minor dual 4.Kc3/ }).click();
  const judged = requests.next(/page\/study/);
  await bench.button("Keep").click();
  await judged;
  await expect(bench.section("White to play and win").locator(".badge")).toHaveText("Minor duals");
  await expect(bench.section("Flaws in the variations")).toBeHidden();
});

test("an audited file takes new words, and loses a verdict that is outdated", async ({ bench }) => {
  await bench.example("Saavedra's study");
  await expect(bench.button("Annotated PGN")).toBeEnabled();
  await bench.dropFile("audited.pgn", await bench.download("Annotated PGN"));
  await expect(bench.moves).toContainText("Assay: White to play and win.");
  await bench.comment(" I agree.");
  await bench.button("Done").click();
  await expect(bench.button("Annotated PGN")).toBeEnabled();
  expect((await bench.download("Annotated PGN")).toString()).toMatch(/I\s+agree/);
  expect(await bench.pgn()).toContain("[Verdict");

  await bench.keys("End", "Delete");
  expect(await bench.pgn()).not.toMatch(/\[Verdict|\[Ruling|Minor duals:/);
});

test("a reload keeps the game, however soon it follows a move", async ({ bench, page }) => {
  await bench.example("The Opera game");
  await expect(page).toHaveURL(/fen=3rkb1r/);
  const lagging = page.url();
  await bench.keys("ArrowLeft");
  await expect(page).not.toHaveURL(lagging);
  // The browser reloads the address that it had when the reload began.
  await page.evaluate((address) => history.replaceState(null, "", address), lagging);
  await bench.reload();
  await expect(bench.moves).toContainText("Rd8#");
});

test("an engine line is only borrowed by a finished game", async ({ bench, page }) => {
  await bench.visit();
  await bench.paste("1. e4 e5 2. Nf3 1-0");
  await expect(bench.moves).toContainText("Nf3");
  await bench.view("Evaluation");
  await page.locator(".lines .move").nth(1).click();
  await expect(bench.moves.locator(".borrowed")).toHaveCount(2);
  expect(await bench.pgn()).toContain("2. Nf3 1-0");
});

test("what is drawn goes into the PGN and the picture", async ({ bench }) => {
  await bench.visit({ fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1" });
  const picture = async () => (await bench.exported("SVG")).toString();
  const plain = await picture();
  await bench.drag("c6", "c8", "right");
  const withArrow = await picture();
  await bench.drag("d5", "d5", "right");
  expect(await bench.pgn()).toContain("{ [%csl Gd5][%cal Gc6c8] }");
  expect(new Set([plain, withArrow, await picture()]).size).toBe(3);

  await bench.drag("d5", "d5", "right");
  expect(await picture()).toEqual(withArrow);
});
