import { expect, test, type Workbench } from "./workbench";

const side = (bench: Workbench, panel: string, color: string) =>
  bench.section(panel).getByRole("group", { name: `${color} to move` });

test("both sides' values are shown, and a click plays a move", async ({ bench }) => {
  const fen = "k7/8/1K6/8/8/8/8/7R w - - 0 1";
  await bench.visit({ fen, view: "tables" });
  const [white, black] = [side(bench, "Tables", "White"), side(bench, "Tables", "Black")];
  await expect(white.locator(".side-value")).toHaveText("Mate in 1");
  const expected = bench.command(["tables", "probe", fen]).moves.map(({ san, dtm }) => {
    return `${san} ${dtm === null ? "Draw" : `Mate in ${(dtm + 1) / 2}`}`;
  });
  await expect(white.locator(".table-move")).toHaveText(expected);
  await black.getByRole("button", { name: "Kb8 Mated in 1" }).click();
  await white.getByRole("button", { name: "Rh8# Mate in 1" }).click();
  await expect(bench.moves).toHaveText("1--Kb82Rh8#");
  await expect(white).toContainText("Illegal: Black is in check");
});

test("one click puts a position into SP, and one takes it out", async ({ bench, page }) => {
  await bench.visit({ fen: "k7/8/1K6/8/8/8/8/7R w - - 0 1", view: "tables" });
  await bench.button("Put the position after Rh8# into SP").click();
  const drawn = side(bench, "Chess(SP)", "White");
  await expect(drawn.locator(".side-value")).toContainText("Mate in 2");
  await expect(drawn.getByRole("button", { name: /^Rh8#.*Draw/ })).toBeVisible();
  await expect(side(bench, "Tables", "White").locator(".side-value")).toHaveText("Mate in 1");

  await expect(page).toHaveURL(/draw=k6R/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.getByText("1 position drawn")).toBeVisible();
  await other.close();

  await drawn.getByRole("button", { name: "Take the position after Rh8# out of SP" }).click();
  await expect(drawn).toBeHidden();
});

test("zugzwangs are labelled, and a transit plays itself", async ({ bench }) => {
  await bench.example("The trébuchet");
  await expect(bench.section("Tables")).toContainText("Full-point mutual zugzwang");
  await bench.view("Open");
  await bench.page.getByRole("button", { name: "Starchess" }).click();
  await expect(bench.section("Tables")).toContainText("White wins 3 moves sooner");
  await expect(bench.section("Tables")).toContainText("vital and reflective");
  await bench.button("Put the position with Black to move into SP").click();
  const value = side(bench, "Chess(SP)", "White").locator(".side-value");
  await expect(value).toContainText("Mate in");
  await bench.page.getByLabel("Mirrors").check();
  await expect(value).toContainText("Draw");
  await bench.button(/^1.K14-19/).click();
  await expect(bench.moves.locator("[aria-current=true]")).toHaveText(/K21-/);
});

test("an ending's zugzwangs and studies are browsed", async ({ bench, page }) => {
  await bench.visit({ view: "tables" });
  await expect(bench.section("Tables")).toContainText("32 men");
  const [field, ending] = [
    page.getByLabel("Ending", { exact: true }),
    bench.section("Browse an ending"),
  ];
  await field.fill("KXvK");
  await field.press("Enter");
  await expect(field).toHaveAccessibleDescription(/KXvK/);
  await field.fill("KPvK");
  await field.press("Enter");
  await expect(ending).toContainText("Mutual zugzwangs in KPvK: 80");
  await ending.getByRole("listitem").first().click();
  await expect(bench.section("Tables")).toContainText(
    "Black to move loses; White to move only draws",
  );

  await page.getByLabel("Look for").selectOption("Composed studies");
  await bench.button("Find").click();
  await expect(ending).toContainText("Composed studies in KPvK");
  await ending.getByRole("listitem").first().click();
  await expect(bench.section("White to play and win").locator(".badge")).toHaveText("Sound");
});

test("a build shows progress, blocks nothing, and can be cancelled", async ({
  bench,
  page,
  requests,
}) => {
  await bench.visit({ fen: "4k3/1p6/8/8/8/8/6P1/R3K3 w - - 0 1", view: "tables" });
  const work = page.getByRole("group", { name: "Work in progress" });
  await expect(work.getByRole("progressbar", { name: "Building KRPvKP" })).toHaveAttribute(
    "aria-valuenow",
    /\d/,
  );
  await bench.view("Force");
  await bench.drag("g2", "g4");
  await expect(page.locator("[data-cell=h5]")).toHaveAttribute("data-force", "1");

  await work.getByRole("button", { name: "Cancel" }).click();
  await expect.poll(() => requests.dropped.join()).toContain("/page/tables");
  await bench.view("Tables");
  await expect(bench.section("Tables")).toContainText("Cancelled");
  await expect(work).toBeEmpty();
});
