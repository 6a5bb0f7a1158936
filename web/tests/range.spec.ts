import { expect, test } from "./workbench";

test.use({ maxMen: 5 });

test("six men get a ruling, and the offer of an exact one @server", async ({ bench, requests }) => {
  await requests.hold(/page\/(study|tables).*max-men=6/);
  await bench.visit({ fen: "4k3/8/8/p6p/P6P/8/8/4K3 w - - 0 1", view: "tables" });
  await expect(bench.button("Build them")).toBeVisible();
  await bench.view("Study");
  await expect(bench.section("Exact audit")).toContainText(/KPPvKPP.*take about .* of disk/);
  const asked = requests.next(/page\/study.*max-men=6/);
  await bench.button("Audit with six-man tables").click();
  await asked;
});

test("six men get a ruling, and the way to the program @site", async ({ bench, page }) => {
  await bench.visit({ fen: "4k3/8/8/p6p/P6P/8/8/4K3 w - - 0 1", view: "tables" });
  await expect(bench.section("Tables")).toContainText(/up to 5.*six men.*(install|Download)/);
  await bench.view("Study");
  await expect(page.locator(".badge")).toBeVisible();
  await expect(page.getByText(/Only the program can.*(install|Download)/)).toBeVisible();
  await expect(page.getByLabel("Ask Lichess's tables")).toHaveCount(0);
});
