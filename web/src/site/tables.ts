/**
 * The files of the tables, in the browser's storage.
 *
 * A file is stored in one step and never changes, so tabs share them without locks. Two tabs may
 * build the same table, which only wastes time. The library checks whatever it reads.
 */
import { signal } from "@preact/signals";
import { createStore, delMany, entries, getMany, set } from "idb-keyval";

/** A change to the keys or the values gets a new number. The files have versions of their own. */
const NAME = "assay-tables-1";

const store = createStore(NAME, "files");
/** Carries the paths of the files that a tab has stored or removed. */
const otherTabs = new BroadcastChannel(NAME);

/** Every file that this tab can read, stored or not. */
export const files = signal<ReadonlyMap<string, Blob>>(new Map());
export const hasUnstored = signal(false);

/** The paths of the files that are on their way into storage. */
const storing: string[] = [];

/** Takes in files, and drops those that have no content. */
function update(changes: (readonly [string, Blob | undefined])[]): void {
  const updated = new Map(files.peek());
  for (const [path, content] of changes) {
    if (content instanceof Blob) updated.set(path, content);
    else updated.delete(path);
  }
  files.value = updated;
}

async function readAgain(paths: string[]): Promise<void> {
  const contents = await getMany<Blob | undefined>(paths, store);
  const found = paths.map((path, index) => [path, contents[index]] as const);
  // A damaged file is built again under its old name, perhaps before its removal has been read back.
  update(found.filter(([path]) => !storing.includes(path)));
}

/** Finds what earlier visits have stored, and from then on follows the other tabs. */
export async function openTables(): Promise<void> {
  try {
    otherTabs.onmessage = ({ data }) => readAgain(data).catch(() => undefined);
    update(await entries<string, Blob>(store));
  } catch {
    // Storage that is switched off or damaged holds nothing.
  }
}

export async function keep(path: string, content: Blob): Promise<void> {
  update([[path, content]]);
  try {
    storing.push(path);
    await set(path, content, store).finally(() => storing.splice(storing.indexOf(path), 1));
    otherTabs.postMessage([path]);
    // The stored copy is on disk, so the one in memory can go.
    await readAgain([path]);
  } catch {
    hasUnstored.value = true;
  }
}

export async function remove(paths: string[]): Promise<void> {
  update(paths.map((path) => [path, undefined]));
  if (files.peek().size === 0) hasUnstored.value = false;
  try {
    await delMany(paths, store);
    // A file that was being stored has come back meanwhile.
    await readAgain(paths);
    otherTabs.postMessage(paths);
  } catch {
    // Then they were not stored either.
  }
}
