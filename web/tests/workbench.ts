/** A page on a server or a static site of its own, with the words that tests use for it. */
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";

import { test as base, expect, type Page } from "@playwright/test";

import { program, serve, serveSite } from "./program.js";
import { Requests } from "./requests";

type Server = Awaited<ReturnType<typeof serve>>;

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export class Workbench {
  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {}

  /** Another page on the same server. */
  beside(page: Page) {
    return new Workbench(page, this.server);
  }

  get position() {
    return this.page.getByLabel("Position", { exact: true });
  }

  get status() {
    return this.page.getByRole("status", { name: "State of play" });
  }

  get moves() {
    return this.page.getByRole("group", { name: "Moves" });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async visit(address: Record<string, string> = {}) {
    await this.page.goto(`${this.server.url}#${new URLSearchParams(address)}`);
    await this.settled();
  }

  /** Waits until the board knows its moves. */
  async settled() {
    // Chessground tells of a move from a timer, which a script can outrun and a hand cannot.
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 2)));
    await expect(this.page.locator("#board")).toHaveAttribute("aria-busy", "false");
  }

  view(name: string) {
    return this.page.getByRole("navigation").getByRole("button", { name }).click();
  }

  async example(name: string) {
    await this.visit();
    await this.page.getByRole("button", { name }).click();
    await expect(this.section("Examples")).toBeHidden();
    await this.settled();
  }

  /** Pastes text onto the page, outside any field. */
  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  async dropFile(name: string, content: string | Buffer) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
        return transfer;
      },
      [name, Buffer.from(content).toString("base64")],
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** The centre of a square or of a numbered hexagon, with White at the bottom. */
  async centre(cell: string): Promise<[number, number]> {
    const board = this.page.locator("#board");
    const isHexagon = /^\d+$/.test(cell);
    const box = await (isHexagon ? board.getByText(cell, { exact: true }) : board).boundingBox();
    if (!box) throw new Error(`${cell} is not on the page`);
    if (isHexagon) return [box.x + box.width + 15, box.y + box.height / 2];
    const [file, rank] = [cell.charCodeAt(0) - 97, Number(cell[1]) - 1];
    return [box.x + ((file + 0.5) * box.width) / 8, box.y + ((7.5 - rank) * box.height) / 8];
  }

  async click(...cells: string[]) {
    await this.settled();
    for (const cell of cells) {
      await this.page.mouse.click(...(await this.centre(cell)));
      await this.settled();
    }
  }

  async drag(from: string | [number, number], to: string | [number, number], button?: "right") {
    const place = (it: typeof from) => (typeof it === "string" ? this.centre(it) : it);
    await this.settled();
    await this.page.mouse.move(...(await place(from)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await place(to)), { steps: 3 });
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.mouse.up({ button });
    await this.settled();
  }

  async keys(...keys: string[]) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  async type(moves: string) {
    const field = this.page.getByLabel("Type a move");
    await field.fill(moves);
    await field.press("Enter");
    await expect(field).toHaveValue("");
    await field.blur();
    await this.settled();
  }

  /** The file that a button downloads. */
  async download(name: string): Promise<Buffer> {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    return readFile(await file.path());
  }

  async exported(format: string): Promise<Buffer> {
    await this.button("Export").click();
    return this.download(`Download ${format}`);
  }

  /** The game as PGN, on one line. */
  async pgn(): Promise<string> {
    return (await this.exported("PGN")).toString().replace(/\s+/g, " ");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Types a comment on the current move, and leaves the field without confirming it. */
  async comment(text: string) {
    const field = this.page.getByLabel("Comment", { exact: true });
    if (!(await field.isVisible())) await this.button("Comment on this move").click();
    await field.press("ControlOrMeta+End");
    await field.pressSequentially(text);
  }

  /** The first object that the command line prints. */
  command(args: string[], input = "") {
    const all = [...args, "--format", "json", "--tables", this.server.tables];
    return JSON.parse(execFileSync(program, all, { input, encoding: "utf8" }).split("\n")[0]);
  }
}

interface Surroundings {
  /** Set by the project: whether the page is that of the static site. */
  isSite: boolean;
  maxMen: number;
  server: Server;
}

export const test = base.extend<{ bench: Workbench; requests: Requests }, Surroundings>({
  isSite: [false, { scope: "worker", option: true }],
  maxMen: [6, { scope: "worker", option: true }],
  server: [
    async ({ isSite, maxMen }, use) => {
      const server = await (isSite ? serveSite() : serve(maxMen));
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  permissions: ["clipboard-read", "clipboard-write"],
  requests: async ({ page, isSite }, use) => use(await Requests.of(page, isSite)),
  // Every test also fails on an error in the console, and on any request to another server.
  bench: async ({ page, server, isSite, maxMen }, use) => {
    if (isSite && maxMen < 5) {
      await page.addInitScript((men) => localStorage.setItem("assay-1:site-men", men), `${maxMen}`);
    }
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (it) => it.url().startsWith(server.url) || faults.push(it.url()));
    if (process.env.ASSAY_BUNDLE_ON_DISK && !isSite) {
      const bundle = join(import.meta.dirname, "../../src/serve/bundle");
      for (const name of ["app.js", "app.css"]) {
        await page
          .context()
          .route(`**/${name}`, (route) => route.fulfill({ path: join(bundle, name) }));
      }
    }
    await use(new Workbench(page, server));
    expect(faults).toEqual([]);
    if (isSite) expect(server.sent).toEqual([]);
  },
});

export { expect };
