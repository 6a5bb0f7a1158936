/** What the views show belongs to the position, the rules and the file in hand. */
import { expect, test, type Workbench } from "./workbench";

const side = (bench: Workbench, section: string, name: string) =>
  bench.section(section).getByRole("group", { name }).locator(".side-value");
const drawn = (bench: Workbench, mover: string) =>
  bench.section("Tables").getByRole("button", { name: `Put the position with ${mover} to move` });

test("a link holds Mirrors, and Clear can be undone", async ({ bench, page, context }) => {
  await bench.example("Starchess");
  await drawn(bench, "Black").click();
  await page.getByLabel("Mirrors").check();
  await expect(side(bench, "Chess(SP)", "White to move")).toContainText("Draw");
  await expect(page).toHaveURL(/mirrors/);
  const elsewhere = bench.beside(await context.newPage());
  await elsewhere.page.goto(page.url());
  await expect(side(elsewhere, "Chess(SP)", "White to move")).toContainText("Draw");

  await bench.button("Clear").click();
  await expect(page.locator(".members li")).toHaveCount(0);
  await bench.button("Undo").click();
  await expect(page.locator(".members li")).toHaveCount(1);
});

test("SP is read by the rules on the board", async ({ bench }) => {
  await bench.visit({ fen: "4k3/8/8/8/8/8/8/1R1K4 w B", variant: "chess960", view: "tables" });
  await drawn(bench, "White").click();
  await expect(side(bench, "Chess(SP)", "White to move")).toContainText("Draw");
});

test("a checkmate in SP is a draw, and fills the gauge", async ({ bench, page }) => {
  await bench.visit({ fen: "k7/8/1K6/8/8/8/8/7R w", view: "tables" });
  await bench.button("Put the position after Rh8# into SP").click();
  await bench.type("Rh8");
  await expect(side(bench, "Chess(SP)", "Black to move")).toContainText("Draw");
  await bench.view("Evaluation");
  await expect(page.locator(".gauge div")).toHaveAttribute("style", /100%/);
});

test("a cancelled Chess(SP) shows nothing of the position before", async ({ bench, requests }) => {
  await bench.example("The trébuchet");
  await bench.section("Tables").locator("li button.draw").last().click();
  await expect(bench.section("Chess(SP)").locator(".zugzwang")).toBeVisible();
  await requests.hold(/page\/tables/);
  await bench.type("Kc4");
  await bench
    .section("Chess(SP)")
    .getByRole("button", { name: /^Cancel/ })
    .click();
  await expect(bench.section("Chess(SP)").locator(".zugzwang, .pair")).toHaveCount(0);
});

test("Find searches both sides' wins, and only where there are tables", async ({ bench, page }) => {
  await bench.visit({ fen: "8/8/3k1K2/8/1N6/2r5/8/8 b", view: "tables" });
  await page.getByLabel("Look for").selectOption("vital");
  await bench.button("Find").click();
  await expect(bench.section("Browse an ending").locator(".card").first()).toBeVisible();
  await page.getByLabel("Variant").selectOption("atomic");
  await expect(bench.section("Browse an ending")).toBeHidden();
});

test("a double click plays one move, and each list starts at its top", async ({ bench }) => {
  await bench.visit({ fen: "8/8/8/3k4/8/8/8/KQ6 w", view: "tables" });
  const list = bench.section("Tables").locator(".side.white ul");
  await list.locator(".table-move").last().dblclick({ delay: 150 });
  await bench.settled();
  await expect(bench.moves.locator(".move")).toHaveCount(1);
  await bench.keys("ArrowLeft");
  await expect.poll(() => list.evaluate((it) => it.scrollTop)).toBe(0);
});

test("a third build waits, and cancels no other", async ({ bench, page, requests }) => {
  await requests.hold(/page\/tables/);
  const jobs = page.getByRole("group", { name: "Work in progress" }).locator(".job-task");
  await bench.visit({ fen: "4k3/4r3/8/8/8/8/3PR3/3K4 w", view: "tables" });
  await expect(jobs).toHaveCount(1);
  await bench.visit({ fen: "4k3/4q3/8/8/8/8/3PQ3/3K4 w", view: "tables" });
  await expect(jobs).toHaveCount(2);
  await bench.visit({ fen: "4k3/4b3/8/8/8/8/3PB3/3K4 w", view: "tables" });
  await expect(bench.section("Tables")).toContainText("They wait");
  await expect(jobs).toHaveText(["Building KRPvKR", "Building KQPvKQ"]);
  await bench.section("Tables").getByRole("button", { name: "Cancel: Building KQPvKQ" }).click();
  await expect(jobs).toHaveText(["Building KRPvKR", "Building KBPvKB"]);
});

test("a failed request can be tried again, and an old error goes", async ({
  bench,
  page,
  requests,
}) => {
  await bench.visit({ fen: "k7/8/1K6/8/8/8/8/7R w", view: "tables" });
  await expect(side(bench, "Tables", "White to move")).toHaveText("Mate in 1");
  const body = JSON.stringify({ end: { error: "the disk is full" } });
  await requests.answerOnce(/page\/position/, `${body}\n`);
  await bench.type("Rh2");
  await bench.button("Try again").click();
  await expect(side(bench, "Tables", "Black to move")).toContainText("Mated");

  await page.getByLabel("Ending", { exact: true }).fill("KXvK");
  await bench.button("Find").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Ending", { exact: true }).fill("KPvK");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a fit is put aside for another file, and extra terms add", async ({
  bench,
  page,
  requests,
}) => {
  await bench.visit({ view: "values" });
  await bench.button("Example").click();
  await expect(page.getByLabel("Position shown")).toHaveValue("random");
  const use = bench.button("Use these values in the force map");
  await expect(page.getByRole("table", { name: "Estimates" })).toBeVisible();

  await bench.dropFile("other.pgn", '[Variant "Antichess"]\n\n1. e3 b5 1-0\n');
  await expect(page.getByText("The earlier fit, of selfplay.pgn")).toBeVisible();
  await expect(use).toBeHidden();
  await expect(page.getByRole("table", { name: "Estimates" })).toBeHidden();

  await page.getByLabel("Bishop pair").check();
  const asked = requests.next(/values\/fit/);
  await bench.button("Fit the values").click();
  const options = await asked;
  expect([options.get("terms"), options.get("extra-terms")]).toEqual([null, "bishop_pair"]);
});
