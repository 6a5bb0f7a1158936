/** Signals that survive a reload. */
import { type Signal, signal } from "@preact/signals";

import { notice } from "./notices";

/** Part of every key. A change to what is stored gets a new number, and the old data is ignored. */
export const FORMAT = "assay-1";

export function unsaved(): void {
  notice.value = "the browser has no room to keep this, so a reload would lose it; export it first";
}

function persisted<T>(storage: () => Storage, name: string, initial: T): Signal<T> {
  const key = `${FORMAT}:${name}`;
  const state = signal(initial);
  try {
    const text = storage().getItem(key);
    if (text !== null) state.value = JSON.parse(text);
  } catch {
    // Storage that is switched off or damaged holds nothing.
  }
  state.subscribe((value) => {
    try {
      storage().setItem(key, JSON.stringify(value));
    } catch {
      if (value !== initial) unsaved();
    }
  });
  return state;
}

/** Work in hand. Each tab has its own. */
export const kept = <T>(name: string, initial: T) => persisted(() => sessionStorage, name, initial);

/** A taste, which holds for later visits too. */
export const preference = <T>(name: string, initial: T) =>
  persisted(() => localStorage, name, initial);

/** Puts a value by as the page closes, if there is room for it. */
export function leave(name: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(`${FORMAT}:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Takes what `leave` has put by, which frees its room. */
export function collect<T>(name: string): T | null {
  try {
    const text = sessionStorage.getItem(`${FORMAT}:${name}`);
    sessionStorage.removeItem(`${FORMAT}:${name}`);
    return text === null ? null : JSON.parse(text);
  } catch {
    return null;
  }
}
