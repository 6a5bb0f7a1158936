/** The host that is the static site: the library runs in workers, and nothing leaves the browser. */
import { signal } from "@preact/signals";

import type { Host } from "../api/host";
import { Crew } from "./crew";
import type { Hand } from "./hand";
import { noteKnown, preludeFor, readsKnown } from "./known";
import type { Request } from "./messages";
import { files, hasUnstored, openTables, remove } from "./tables";

/** Set by `site.js`. */
declare const DOWNLOADS: string;

/** A worker hears nothing while it works. If it is not done this soon after an abort, it is ended. */
const GRACE_MS = 250;
const SILENCE = "a part of Assay did not load; check the connection, and reload the page";
const MODULE = new URL("assay.wasm", import.meta.url);
const REFUSED = { status: 400 };

const worksOffline = signal(false);
const compiling = compile();
let crew: Promise<Crew>;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(MODULE);
  if (!response.ok) throw new Error(SILENCE);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  void keepForOffline();
  return module;
}

async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("offline.js");
    await navigator.serviceWorker.ready;
    worksOffline.value = (await caches.match(MODULE)) !== undefined;
  } catch {
    // Without TLS, or without storage, every visit needs the network.
  }
}

function start(maxMen: number): void {
  crew = Promise.all([compiling, openTables()]).then(([module]) => new Crew({ module, maxMen }));
}

/** Resolves as `fetch` does, once the answer has begun. */
function answer(crew: Crew, hand: Hand, request: Request, signal?: AbortSignal): Promise<Response> {
  return new Promise((resolve, reject) => {
    let lines: ReadableStreamDefaultController<Uint8Array> | undefined;
    const response = new Response(new ReadableStream({ start: (it) => void (lines = it) }));
    const fail = (reason: unknown) => {
      reject(reason);
      lines?.error(reason);
      lines = undefined;
    };

    let dismissal: number | undefined;
    const abort = () => {
      fail(signal?.reason);
      dismissal = setTimeout(() => hand.dismiss(), GRACE_MS);
    };
    signal?.addEventListener("abort", abort);

    hand.run(request, preludeFor(request, hand), {
      bytes(bytes) {
        if (readsKnown(request)) noteKnown(request, hand, bytes);
        lines?.enqueue(bytes);
        resolve(response);
      },
      refusal: (json) => resolve(new Response(json, REFUSED)),
      end(crash) {
        signal?.removeEventListener("abort", abort);
        clearTimeout(dismissal);
        if (crash) fail(new Error(`the work has stopped, perhaps for want of memory: ${crash}`));
        lines?.close();
        resolve(response);
        crew.release(hand);
      },
    });
  });
}

async function send(address: string, body: string | Blob, signal?: AbortSignal): Promise<Response> {
  const request = { address, body: new Blob([body]) };
  // Other workers will read these later, when the user may have changed the file.
  if (readsKnown(request)) request.body = new Blob([await request.body.arrayBuffer()]);

  const workers = await crew;
  const hand = await workers.hire();
  if (signal?.aborted) {
    workers.release(hand);
    throw signal.reason;
  }
  return answer(workers, hand, request, signal);
}

export const host: Host = {
  send,
  silence: SILENCE,
  site: { downloads: DOWNLOADS, start, worksOffline, files, hasUnstored, remove },
};
