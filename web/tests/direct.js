// Asking the site's module and the program's server the same thing, with no page between.
import { readdir } from "node:fs/promises";

import { dist } from "./program.js";

/** In the page: gives each request to one new worker, and returns the answers as text. */
async function askWorker({ folder, requests }) {
  const module = await WebAssembly.compile(await (await fetch(`${folder}/assay.wasm`)).bytes());
  const worker = new Worker(`${folder}/worker.js`);
  worker.postMessage({ module, maxMen: 5 });

  const answers = [];
  for (const [address, body] of requests) {
    const parts = [];
    await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if (data.crash) reject(new Error(`${address}: ${data.crash}`));
        if (data.memory) resolve();
        parts.push(data.bytes ?? data.refusal ?? "");
      };
      worker.postMessage({ address, body: new Blob([Uint8Array.fromBase64(body)]), files: [] });
    });
    answers.push(await new Blob(parts).text());
  }
  worker.terminate();
  return answers;
}

/** The site's answers to requests, each an address and a body. `page` must be at the site. */
export async function answersOfSite(page, requests) {
  const folder = (await readdir(dist)).find((name) => !name.includes("."));
  const encoded = requests.map(([address, body]) => [
    address,
    Buffer.from(body).toString("base64"),
  ]);
  return page.evaluate(askWorker, { folder, requests: encoded });
}

/** The same from the server at `url`. */
export async function answersOfServer(url, requests) {
  const answers = [];
  for (const [address, body] of requests) {
    answers.push(await (await fetch(new URL(address, url), { method: "POST", body })).text());
  }
  return answers;
}

/**
 * An answer's lines without what may differ: times, speeds, and the last digits of fractions, since
 * each platform rounds logarithms in its own way.
 */
export function comparable(answer) {
  const steady = (name, value) => {
    if (/^(time_ms|nps|seconds)$/.test(name)) return undefined;
    return typeof value === "number" && !Number.isInteger(value) ? value.toPrecision(9) : value;
  };
  return answer.split("\n").map((line) => (line.startsWith("{") ? JSON.parse(line, steady) : line));
}
