/** The list of games that a file may hold, with the edits that have been made to them. */
import { computed, effect, untracked } from "@preact/signals";

import { ask } from "../api/client";
import type { Entry, Refusal } from "../api/types";
import { editing, firstShown, game, leaveEditor, ownGame, read, replace } from "./game";
import { track } from "./history";
import { complain } from "./notices";
import { Shelved } from "./shelves";
import { kept } from "./storage";
import { type Game, hasStranded, toTree, withoutBorrowed } from "./tree";

/** The pause after an edit before the list shows it, in milliseconds. */
const DELAY = 400;

export interface Collection {
  name: string;
  /** Of the file, in bytes. */
  size?: number;
  /** As the file has them. An entry is known by its place here, since twins share their index. */
  entries: Entry[];
  /** The records that could not be read. */
  bad: Refusal[];
  /** What had to be repaired or assumed in the others. */
  notes: string[];
}

interface Edit {
  /** The edited game, until the server has made an entry of it, or while PGN cannot hold it. */
  game?: Game;
  entry?: Entry;
  /** Whether `entry` lags behind `game`. */
  isDue: boolean;
}

export const collection = new Shelved<Collection>("collection");
track("collection", collection.shelf);

/** By shelf and place. Those of an earlier collection stay, since an undo can bring it back. */
const edits = kept<Record<string, Edit | undefined>>("edits", {});
const keyOf = (place: number, shelf = collection.shelf.value) => `${shelf}:${place}`;

export const isEdited = (place: number) => edits.value[keyOf(place)] !== undefined;
/** The PGN of an entry that has been edited. */
export const editedPgn = (place: number) => edits.value[keyOf(place)]?.entry?.pgn;

/** The entries with their edits. */
export const entries = computed(() =>
  (collection.value?.entries ?? []).map((original, place) => {
    const edited = edits.value[keyOf(place)]?.entry;
    return edited ? { ...edited, index: original.index } : original;
  }),
);

/** The place of the entry that is on the board. */
export const chosen = computed(() => {
  const home = game.value.home;
  return home?.shelf === collection.shelf.value ? home.place : null;
});

export async function choose(place: number): Promise<void> {
  await leaveEditor();
  const entry = entries.value[place];
  if (!entry || place === chosen.value) return;

  const home = { shelf: collection.shelf.value, place, isEdited: isEdited(place) };
  const draft = edits.value[keyOf(place)]?.game;
  const next = draft ?? (await read(entry.pgn, "standard", `record ${entry.index}`)).game;
  replace({ ...next, home }, firstShown(next));
}

/** Brings the entries up to date with every edit. */
export async function fileEdits(): Promise<void> {
  for (const [key, edit] of Object.entries(edits.value)) {
    if (!edit?.isDue || !edit.game) continue;
    const entry = await ask("/page/entry", JSON.stringify(toTree(edit.game)));
    const game = hasStranded(edit.game) || edit.game.goal ? edit.game : undefined;
    if (edits.value[key] !== edit) continue;
    edits.value = { ...edits.value, [key]: { game, entry, isDue: false } };
  }
}

/** Notes the game on the board as its entry's. An undo can take it back to what the file has. */
function noteEdit(): void {
  const { home } = game.value;
  if (!home) return;
  const key = keyOf(home.place, home.shelf);
  const old = edits.value[key];
  const edit = { game: withoutBorrowed(game.value), entry: old?.entry, isDue: true };
  if (old || home.isEdited)
    edits.value = { ...edits.value, [key]: home.isEdited ? edit : undefined };
}

const home = computed(() => JSON.stringify(game.value.home));
effect(() => {
  void [ownGame.value, home.value];
  if (editing.value) return undefined;
  untracked(noteEdit);
  const timer = setTimeout(() => void fileEdits().catch(complain), DELAY);
  return () => clearTimeout(timer);
});
