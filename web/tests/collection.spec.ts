/** A collection as a document. */
import { expect, test, type Workbench } from "./workbench";

const SAAVEDRA = `[White "Saavedra"] [FEN "8/8/1KP5/3r4/8/8/8/k7 w"]
1. c7 Rd6+ 2. Kb5 Rd5+ 3. Kb4 Rd4+ 4. Kb3 Rd3+ 5. Kc2 Rd4 6. c8=R Ra4 7. Kb3 1-0\n\n`;
const COPY = `[White "Copyist"] [FEN "7K/8/4R1k1/8/8/8/5p2/8 b"]
1... Kf7 2. Re5 f1=R 3. Rh5 Kg6 0-1\n\n`;
const TWINS = `---\nauthors: [Anon]\nalgebraic: {white: [Kf6, Pf7], black: [Kh7]}\nstipulation: +
solution: a) 1.f8=R Kh6 2.Rh8# b) 1.f8=Q+\ntwins: {b: Move h7 h6}\n`;

const rows = (bench: Workbench) => bench.page.locator("tbody tr");
const text = async (bench: Workbench, button: string) =>
  (await bench.download(button)).toString().replace(/\s+/g, " ");

async function choose(bench: Workbench, place: number) {
  await rows(bench).nth(place).locator("td").first().click();
  await expect(rows(bench).nth(place)).toHaveClass("current");
}

test("edits stay with their study, and reach every export", async ({ bench, page }) => {
  await bench.example("Four pawn endings");
  await bench.comment("worth a prize");
  await choose(bench, 3);
  await bench.reload();
  await choose(bench, 0);
  await expect(bench.moves).toContainText("worth a prize");
  await expect(rows(bench).filter({ hasText: "edited" })).toHaveCount(1);

  const annotated = await text(bench, "Annotated PGN");
  expect(annotated.match(/\[Ruling/g)).toHaveLength(4);
  expect(annotated).toContain("worth a prize");
  expect(await text(bench, "PGN")).toContain("worth a prize");
  await expect(page.getByLabel("Totals").locator("li")).toHaveText(["1 faulty line", "3 sound"]);
  expect(await text(bench, "CSV")).toMatch(/^number,twin,.* 4,,,4,.*faulty line/);
  expect(await text(bench, "Overview")).toContain("3.e4 only draws");

  // An edit outdates its own ruling, and no other.
  await choose(bench, 3);
  await bench.keys("End", "Delete");
  await expect(page.getByLabel("Totals").locator("li")).toHaveText([
    "3 sound",
    "1 not yet audited",
  ]);
});

test("an undo brings back a collection with its edits", async ({ bench }) => {
  await bench.example("Four pawn endings");
  await bench.comment("mine");
  await choose(bench, 1);
  await bench.dropFile("other.pgn", SAAVEDRA + COPY);
  await expect(rows(bench)).toHaveCount(2);
  await bench.button("Undo").click();
  await expect(rows(bench)).toHaveCount(4);
  expect(await text(bench, "PGN")).toContain("mine");
});

test("a goal holds for its own study alone", async ({ bench, page }) => {
  await bench.visit();
  await bench.dropFile("twins.olv", TWINS);
  await expect(rows(bench).locator("td:first-child")).toHaveText(["1a", "1b"]);
  const judge = async (place: number, stipulation: string) => {
    await bench.view("Games");
    await choose(bench, place);
    await bench.view("Study");
    await expect(bench.section(stipulation)).toBeVisible();
  };
  await judge(0, "White to play and win");
  await page.getByLabel("Goal", { exact: true }).selectOption("draw");
  await judge(1, "White to play and win");
  await judge(0, "White to play and draw");
  await bench.view("Games");
  expect(await text(bench, "CSV")).toMatch(/play and draw.*play and win/);
});

test("a duplicated tab leaves the first one's collection alone", async ({ bench, page }) => {
  await bench.example("Four pawn endings");
  await bench.button("Audit all").click();
  await expect(page.locator("tbody .badge")).toHaveCount(4);

  // A window that a page opens starts with a copy of its session, as a duplicate does.
  const [twin] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => !!open("."))]);
  const other = bench.beside(twin);
  await expect(rows(other)).toHaveCount(4);
  await other.dropFile("other.pgn", SAAVEDRA + COPY);
  await expect(rows(other)).toHaveCount(2);
  await twin.close();

  await bench.reload();
  await expect(page.locator("tbody .badge")).toHaveText(["Sound", "Sound", "Sound", "Faulty line"]);
});

test("anticipations are found, and no study is its own", async ({ bench, page }) => {
  await bench.visit();
  await bench.dropFile("all.pgn", SAAVEDRA + COPY + COPY.replace(/\[FEN[^]*/, "1. e4 *"));
  const buffer = Buffer.from(SAAVEDRA + COPY + COPY.replace(/\[FEN[^]*/, "1. e4 *"));
  await page.getByLabel("Known studies").setInputFiles({ name: "all.pgn", mimeType: "", buffer });
  await expect(page.getByText("all.pgn: 3")).toBeVisible();
  await page.locator(".means summary").click();
  await page.getByLabel("Effort of the search").selectOption("none");
  await bench.button("Audit all").click();
  await expect(rows(bench).nth(0)).toContainText("Compare Copyist (all.pgn, no. 2): shared finale");
  await expect(rows(bench).nth(1)).toContainText("Compare Saavedra (all.pgn, no. 1)");

  await bench.view("Study");
  await expect(page.locator(".anticipation")).toHaveCount(1);
  await expect(page.locator(".anticipation .diagram")).toHaveCount(2);
  await page.getByRole("button", { name: /^5.Kc2 Rd4 6.c8=R.*there/ }).click();
  await expect(bench.position).toHaveValue(/^8\/2P5\/8\/8\/8\/1K1r4/);

  await bench.view("Games");
  await page.getByLabel("Hide the authors").check();
  for (const button of ["Overview", "CSV", "Annotated PGN"]) {
    expect(await text(bench, button)).not.toMatch(/Saavedra|Copyist/);
  }
  await expect(page.locator("main")).not.toContainText(/Saavedra|Copyist/);
});

test("a file is read in the encoding chosen", async ({ bench, page }) => {
  await bench.visit();
  await page.getByLabel("Encoding of files").selectOption("windows-1251");
  await bench.dropFile("short.pgn", Buffer.from('[White "\xdf\xed"] 1. e4 *', "latin1"));
  await expect(page.locator(".heading strong")).toHaveText("Ян");
});

test("a diagram that does not say castles as the Codex has it", async ({ bench }) => {
  await bench.visit();
  await bench.paste("White Ke1 Rh1, Black Kg3, win 1. O-O");
  await expect(bench.position).toHaveValue(/ w K /);
});
