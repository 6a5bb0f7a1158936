/** Documents and other large values that survive a reload. */
import { batch, type Signal, signal } from "@preact/signals";
import { delMany, get, keys, set } from "idb-keyval";

import { host } from "#host";

import { FORMAT, kept, unsaved } from "./storage";

const MONTH = 30 * 24 * 3600 * 1000;
const RETRY_PAUSES_MS = [100, 400, 1000, 2500];

const tabOpened = kept("opened", Date.now()).value;

/** The shelves that this tab refers to. */
const inUse: Signal<number>[] = [];

export async function fetchShelved<T>(shelf: number, name: string): Promise<T | undefined> {
  try {
    return await get<T>(`${FORMAT}:${shelf}:${name}`);
  } catch {
    return undefined;
  }
}

export async function shelve(shelf: number, name: string, value: unknown): Promise<void> {
  const store = async () => set(`${FORMAT}:${shelf}:${name}`, value);
  await store()
    .catch((error: unknown) => makeRoomFor(store, error))
    .catch(unsaved);
}

/** Tables can be built again and documents cannot, so the site's tables go when room is short. */
async function makeRoomFor(store: () => Promise<void>, error: unknown): Promise<void> {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  if (!isFull || !host.site) throw error;
  await host.site.remove([...host.site.files.peek().keys()]);

  // The browser takes a moment to notice that their room is free.
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await store();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return store();
}

/**
 * Like `kept`, for what may be large. The stored value arrives a moment after the page.
 *
 * A duplicated tab shares the store with its original, so each new value gets a shelf of its own,
 * named after the time.
 */
export class Shelved<T> {
  /** To set this to an earlier shelf brings back the value that it holds. */
  readonly shelf: Signal<number>;
  private readonly latest = signal<{ shelf: number; value: T | null } | null>(null);

  constructor(private readonly name: string) {
    this.shelf = kept(`${name}-shelf`, tabOpened);
    inUse.push(this.shelf);
    this.shelf.subscribe((shelf) => void this.fetch(shelf));
  }

  get value(): T | null {
    const latest = this.latest.value;
    return latest?.shelf === this.shelf.value ? latest.value : null;
  }

  set value(value: T | null) {
    const shelf = Math.max(Date.now(), this.shelf.peek() + 1);
    batch(() => {
      this.latest.value = { shelf, value };
      this.shelf.value = shelf;
    });
    void shelve(shelf, this.name, value);
  }

  private async fetch(shelf: number): Promise<void> {
    if (this.latest.peek()?.shelf === shelf) return;
    const value = (await fetchShelved<T>(shelf, this.name)) ?? null;
    if (this.shelf.peek() === shelf) this.latest.value = { shelf, value };
  }
}

/** Clears what tabs of long ago have shelved. */
export async function tidyShelves(): Promise<void> {
  const isOld = (key: IDBValidKey) => {
    // Other sites may share the origin, and with it the store.
    const shelf = Number(/^assay-\d+:(\d+):/.exec(String(key))?.[1]);
    return shelf < Date.now() - MONTH && !inUse.some((own) => own.value === shelf);
  };
  await delMany((await keys()).filter(isOld));
}
