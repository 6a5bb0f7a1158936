/** The known studies that entries are compared with. */
import { signal } from "@preact/signals";

import { ask, type Options, Refused } from "../api/client";
import { about, checkSize } from "./about";
import { Job } from "./jobs";
import { encoding } from "./settings";
import { Shelved } from "./shelves";

interface Known {
  file: File;
  encoding: string;
  /** What the server calls them. */
  id: string;
  studies: number;
}

export const known = new Shelved<Known>("known");
export const indexing = new Job("Reading the known studies");
/** What the server has said of the records that it could not read. */
export const unreadKnown = signal<string[]>([]);

export function chooseKnown(file: File): Promise<boolean> {
  return indexing.run(async (watch) => {
    checkSize(file.name, file, about.games_bytes);
    const bad: string[] = [];
    const listener = { ...watch, bad: ({ error }: { error: string }) => bad.push(error) };
    const options = { name: file.name, encoding: encoding.value };
    const held = await ask("/api/collections", file, options, listener);
    if (held.studies === 0) throw new Refused({ error: bad[0] ?? `${file.name} holds no study` });
    unreadKnown.value = bad;
    known.value = { file, encoding: options.encoding, ...held };
  });
}

/** The options that compare some studies of the file `from`. None is its own anticipation. */
export function comparing(
  from: { name: string; size?: number } | null,
  numbers: number[],
): Options {
  const file = known.value?.file;
  const isSameFile = file && file.name === from?.name && file.size === from.size;
  return { against: known.value?.id, itself: isSameFile ? numbers.join() : undefined };
}

/** Does `work`. A server that has been restarted meanwhile is first sent the studies again. */
export async function withKnown<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const held = known.value;
    if (!held || !(error instanceof Refused) || error.option !== "against") throw error;
    await ask("/api/collections", held.file, { name: held.file.name, encoding: held.encoding });
    return work();
  }
}
