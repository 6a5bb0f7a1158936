// The real server, the static site and the real browser, for the tests and the benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

export const program =
  process.env.ASSAY_BIN ?? join(import.meta.dirname, "../../target/debug/assay");

/** The shell takes a third less CPU time than the whole browser. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name));

/** Chromium from `CHROMIUM` or the PATH, else Playwright's own. It can reach nothing but loopback. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? BROWSERS.flatMap(onPath).find(existsSync),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
};

/** Stands in for Lichess's tables, on loopback. It knows nothing, and lists what it was sent. */
async function onlineTables() {
  const sent = [];
  const server = createServer((request, response) => {
    sent.push(request.url);
    response.end(JSON.stringify({ category: "unknown", moves: [] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}`, sent, server };
}

/** Starts `assay serve` on a free port, with an empty folder of tables and any `more` flags. */
export async function serve(maxMen = 6, ...more) {
  const online = await onlineTables();
  const tables = await mkdtemp(join(tmpdir(), "assay-tables-"));
  const flags = ["serve", "--port", "0", "--no-open", "--tables", tables, "--max-men", `${maxMen}`];
  const env = { ...process.env, ASSAY_ONLINE_ADDRESS: online.address, NO_PROXY: "*" };
  const child = spawn(program, [...flags, ...more], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const early = exit.then(() => Promise.reject(new Error("the server ended before it began")));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), early]);
  const stop = async () => {
    child.kill();
    await exit;
    online.server.close();
    await rm(tables, { recursive: true, force: true });
  };
  return { url, tables, sent: online.sent, stop };
}

export const dist = join(import.meta.dirname, "../dist");
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves what `npm run site` has built, below the root and with no special header. `sent` lists the
 * requests that are for no file of the site, and `tables` is for the program that it is held against.
 */
export async function serveSite() {
  const sent = [];
  const server = createServer(async (request, response) => {
    const path = /^\/assay\/((?:\w+\/)?[\w.]*)$/.exec(request.url)?.[1].replace(/^$/, "index.html");
    const file = path && (await readFile(join(dist, path)).catch(() => null));
    if (!file || request.method !== "GET") {
      sent.push(request.url);
      return response.writeHead(404).end();
    }
    const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
    return response.writeHead(200, { "Content-Type": type }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const tables = await mkdtemp(join(tmpdir(), "assay-tables-"));
  const stop = async () => {
    server.close().closeAllConnections();
    await rm(tables, { recursive: true, force: true });
  };
  return { url: `http://127.0.0.1:${server.address().port}/assay/`, tables, sent, stop };
}
