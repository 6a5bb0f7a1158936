/** What the page runs on: `assay serve`, or the static site. `#host` names the one in a build. */
import type { ReadonlySignal } from "@preact/signals";

export interface Host {
  /** Starts a request. `address` is a route with its options, and to abort cancels the work. */
  send(address: string, body: string | Blob, signal?: AbortSignal): Promise<Response>;
  /** What to say when a request gets no answer. */
  silence: string;
  /** Null if the program is behind the page. */
  site: Site | null;
}

/** What only the static site has. */
export interface Site {
  /** Where the program can be downloaded, if the site was built with such an address. */
  downloads: string;
  /** Must come before the first request. Tables are built for up to `maxMen` men. */
  start(maxMen: number): void;
  /** Whether the browser has kept the site for visits without a network. */
  worksOffline: ReadonlySignal<boolean>;
  /** The files of the tables, by their paths, such as `chess/KRvKP/00024-1a2b3c4d.atb`. */
  files: ReadonlySignal<ReadonlyMap<string, Blob>>;
  /** Whether the browser has failed to store some of them, so that they last only for this visit. */
  hasUnstored: ReadonlySignal<boolean>;
  /** Deletes files, for every tab. */
  remove(paths: string[]): Promise<void>;
}
