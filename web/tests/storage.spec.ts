/** The static site's tables in the browser's storage, and all that can go wrong with it. */
import { createHash } from "node:crypto";

import type { Page } from "@playwright/test";

import { serveSite } from "./program.js";
import { expect, test, Workbench } from "./workbench";

/** The longest mates of their endings, as published. */
const KQ_KR = { fen: "8/8/8/8/2r5/8/2k5/K6Q w", value: "Mate in 35" };
const KR_KN = { fen: "8/8/6R1/2K5/n7/8/8/3k4 w", value: "Mate in 40" };
/** It takes several seconds, and a dozen endings. */
const LONG_BUILD = "4k3/8/8/8/8/8/1p3P2/R3K3 w";

const valueOf = (bench: Workbench) => bench.section("Tables").locator(".side.white .side-value");

async function lookUp(bench: Workbench, { fen, value }: typeof KQ_KR) {
  await bench.visit({ fen, view: "tables" });
  await expect(valueOf(bench)).toHaveText(value);
}

/** The paths of the stored files. With `damage`, each gets one byte of every hundred changed. */
function stored(page: Page, damage = false): Promise<string[]> {
  return page.evaluate(async (damage) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("assay-tables-1"));
    const files = () => database.transaction("files", "readwrite").objectStore("files");
    const paths = (await result(files().getAllKeys())) as string[];
    for (const path of damage ? paths : []) {
      const bytes: Uint8Array = await (await result(files().get(path))).bytes();
      const damaged = bytes.map((byte, index) => (index % 100 === 99 ? ~byte : byte));
      await result(files().put(new Blob([damaged]), path));
    }
    database.close();
    return paths;
  }, damage);
}

/** The size of the stored documents. The browser's own count lags behind a removal. */
function shelvedCharacters(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("keyval-store"));
    const values = await result(database.transaction("keyval").objectStore("keyval").getAll());
    database.close();
    const sizeOf = (value: unknown) => (value instanceof Blob ? ".".repeat(value.size) : value);
    return JSON.stringify(values, (_, value) => sizeOf(value)).length;
  });
}

/** Has the browser refuse more than so many further bytes. */
async function leaveRoom(page: Page, bytes: number) {
  await page.evaluate(() => navigator.serviceWorker.ready);
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  const { usage } = await browser.send("Storage.getUsageAndQuota", { origin });
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + bytes });
}

test.describe("@site", () => {
  test("tables outlast a visit, and are listed and cleared", async ({ bench, page, requests }) => {
    await lookUp(bench, KQ_KR);
    await expect.poll(async () => (await stored(page)).join()).toContain("KQvKR");
    await bench.reload();
    await expect(valueOf(bench)).toHaveText(KQ_KR.value);
    expect(requests.all(/page\/tables/)).toHaveLength(1);

    await bench.view("Open");
    await page.getByText(/The tables of 3 endings take/).click();
    await bench.button("Clear KQvKR").click();
    await expect(page.getByRole("list", { name: "Stored tables" }).locator("li")).toHaveCount(2);
    await bench.button("Clear the tables").click();
    await expect.poll(() => stored(page)).toEqual([]);

    await bench.view("Tables");
    await expect.poll(() => requests.all(/page\/tables/)).toHaveLength(2);
    await expect(valueOf(bench)).toHaveText(KQ_KR.value);
  });

  test("it works offline after the first visit", async ({ page, context }) => {
    const site = await serveSite();
    const bench = new Workbench(page, site);
    await bench.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await site.stop();
    await context.setOffline(true);

    await bench.reload();
    await page.getByRole("button", { name: "Saavedra's study" }).click();
    await expect(page.locator(".badge")).toHaveText("Minor duals");
  });

  test("an emptied cache is filled again, and others' data stays", async ({ bench, page }) => {
    await bench.visit();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const foreign = (action: "put" | "get") =>
      page.evaluate(async (action) => {
        const result = <T>(request: IDBRequest<T>) =>
          new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await result(indexedDB.open("keyval-store"));
        const store = database.transaction("keyval", "readwrite").objectStore("keyval");
        return result(action === "put" ? store.put("theirs", "note:42") : store.get("note:42"));
      }, action);
    await foreign("put");
    await page.evaluate(async () => caches.delete((await caches.keys())[0]));

    await bench.reload();
    await expect.poll(() => page.evaluate(async () => !!(await caches.match("./")))).toBe(true);
    expect(await foreign("get")).toBe("theirs");
  });

  test("a new worker is given the known studies", async ({ bench, page, requests }) => {
    await bench.example("Four pawn endings");
    const buffer = await bench.exported("PGN");
    await page.getByLabel("Known studies").setInputFiles({ name: "a.pgn", mimeType: "", buffer });
    await expect(page.getByText("a.pgn: 1")).toBeVisible();

    // The worker that has read them is kept busy, so the audit gets another.
    await requests.hold(/page\/position/);
    await page.keyboard.press("ArrowRight");
    await expect(page.locator("#board")).toHaveAttribute("aria-busy", "true");
    await bench.button("Audit all").click();
    await expect(page.locator("tbody .badge")).toHaveCount(4);
    expect(requests.all(/rulings.*against/)).toHaveLength(1);
    expect(requests.all(/collections/)).toHaveLength(1);
  });

  test("a tab that is closed during a build leaves sound tables", async ({ bench, context }) => {
    const first = bench.beside(await context.newPage());
    await first.visit({ fen: LONG_BUILD, view: "tables" });
    await expect.poll(async () => (await stored(first.page)).length).toBeGreaterThan(8);
    await expect(first.page.getByRole("progressbar").first()).toBeVisible();
    await first.page.close();

    await lookUp(bench, KQ_KR);
    await lookUp(bench, KR_KN);
  });

  test("two tabs build and clear at once, and keep their own games", async ({ bench, context }) => {
    const other = bench.beside(await context.newPage());
    await Promise.all([lookUp(bench, KR_KN), lookUp(other, KR_KN)]);
    await other.type("Kb4");

    await bench.view("Open");
    await other.view("Open");
    await bench.button("Clear the tables").click();
    await expect(other.page.getByText("No tables are stored yet")).toBeVisible();

    await Promise.all([bench.reload(), other.reload()]);
    await expect(other.moves.locator(".move")).toHaveText(["Kb4"]);
    await expect(bench.moves.locator(".move")).toHaveCount(0);
    await Promise.all([lookUp(bench, KQ_KR), lookUp(other, KR_KN)]);
  });

  test("damaged tables are built again", async ({ bench, page }) => {
    await lookUp(bench, KQ_KR);
    await expect.poll(async () => (await stored(page, true)).join()).toContain("KQvKR");
    await bench.reload();
    await expect(valueOf(bench)).toHaveText(KQ_KR.value);
  });

  test("with full storage, tables last for the visit", async ({ bench, page }) => {
    await bench.visit();
    await leaveRoom(page, 50_000);
    await lookUp(bench, KQ_KR);
    await bench.view("Open");
    await expect(page.getByText("The browser did not store all of them")).toBeVisible();
    await bench.view("Tables");
    await bench.reload();
    await expect(valueOf(bench)).toHaveText(KQ_KR.value);
  });

  test.describe(() => {
    // Chromium does not always free the tables' room in time. The page then warns that it cannot save.
    test.describe.configure({ retries: 4 });

    test("tables make way for a document", async ({ bench, page }) => {
      await bench.visit();
      await leaveRoom(page, 2_000_000);
      await lookUp(bench, KQ_KR);
      await expect.poll(async () => (await stored(page)).join()).toContain("KQvKR");
      // After this the page and its workers hold the stored files themselves.
      await bench.reload();
      await expect(valueOf(bench)).toHaveText(KQ_KR.value);

      // The browser compresses what it stores, so the comments are 1.2 MB of noise.
      const noise = (seed: number) =>
        createHash("shake128", { outputLength: 22_500 }).update(`${seed}`).digest("base64");
      const games = Array.from(
        { length: 40 },
        (_, game) => `[Event "?"]\n\n1. e4 {${noise(game)}} *\n`,
      );
      await bench.view("Open");
      await bench.dropFile("games.pgn", games.join("\n"));
      await expect(page.locator("tbody tr")).toHaveCount(40);
      await expect.poll(() => stored(page)).toEqual([]);
      await expect.poll(() => shelvedCharacters(page)).toBeGreaterThan(1_200_000);
      await bench.reload();
      await expect(page.locator("tbody tr")).toHaveCount(40);
      await expect(page.getByRole("alert")).toHaveCount(0);
    });
  });

  test("with storage refused, it works and warns of a reload", async ({ bench, page }) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, { get });
      }
      Object.defineProperty(navigator, "serviceWorker", { get });
    });
    await bench.example("Four pawn endings");
    await expect(page.getByRole("alert")).toContainText("a reload would lose it");
    await bench.button("Audit all").click();
    await expect(page.locator("tbody .badge").last()).toHaveText("Faulty line");
    await lookUp(bench, KQ_KR);
  });
});
