/** The game on the board, the place in it, and all that changes either. */
import { batch, computed, signal } from "@preact/signals";

import { ask } from "../api/client";
import type { PlayableMove, VariantName } from "../api/types";
import { about, variantInfo } from "./about";
import { kept } from "./storage";
import * as tree from "./tree";
import { type Game, type NewMove, ROOT } from "./tree";

/** The pause between the moves of a line that plays itself, in milliseconds. */
const PACE = 900;
const UNDO_STEPS = 50;

/** A new game. In Chess960 its position is drawn by lot. */
export async function startOf(variant: VariantName): Promise<Game> {
  const info = variantInfo(variant);
  const number = Math.floor(960 * Math.random());
  const start = variant === "chess960" ? await ask("/page/chess960", "", { number }) : info?.start;
  return tree.fromPosition({ variant, rules: info?.title ?? variant }, start ?? "");
}

const first = await startOf(about.variant);
/** The position of the latest new game. */
const opening = kept("opening", tree.nodeOf(first, ROOT).fen);
export const game = kept<Game>("game", first);
const cursor = kept("cursor", ROOT);
/** Whether the men are being set up rather than played. */
export const editing = kept("editing", false);
/** What had to be repaired or assumed in reading the game. */
export const warnings = signal<string[]>([]);

export const node = computed(() => tree.nodeOf(game.value, cursor.value));
export const fen = computed(() => node.value.fen);
export const variant = computed(() => game.value.variant);
export const path = computed(() => tree.pathTo(game.value, cursor.value));
/** The position on the board as the server wants it: PGN of the moves that lead there. */
export const line = computed(() => tree.lineOf(game.value, path.value));

const past = signal<{ game: Game; cursor: number }[]>([]);
export const canUndo = computed(() => past.value.length > 0);
/** The timer of a line that is playing itself. */
const playback = signal<number | null>(null);
export const isPlaying = computed(() => playback.value !== null);

export function pause(): void {
  clearTimeout(playback.value ?? undefined);
  playback.value = null;
}

export function goTo(id: number | null | undefined): void {
  pause();
  if (id !== null && id !== undefined) cursor.value = id;
}

/** Shows another state of the game, without a step to undo. */
export function show(next: Game, at: number): void {
  batch(() => {
    game.value = next;
    goTo(at);
  });
}

/** Shows another state of the game, which can be undone. */
export function change(next: Game, at = cursor.value): void {
  if (next !== game.value) {
    past.value = [...past.value.slice(1 - UNDO_STEPS), { game: game.value, cursor: cursor.value }];
  }
  show(next, at);
}

export function undo(): void {
  const last = past.value.at(-1);
  if (!last) return;
  batch(() => {
    past.value = past.value.slice(0, -1);
    editing.value = false;
    warnings.value = [];
    show(last.game, last.cursor);
  });
}

/** Puts another game on the board. */
export function replace(next: Game, at = ROOT, notes: string[] = []): void {
  batch(() => {
    editing.value = false;
    warnings.value = notes;
    change(next, at);
  });
}

export async function newGame(rules: VariantName): Promise<void> {
  const next = await startOf(rules);
  opening.value = tree.nodeOf(next, ROOT).fen;
  replace(next);
}

/** Whether the board shows a position that a game starts from, rather than one of the user's. */
export const isAtOpening = () =>
  fen.value === opening.value || fen.value === variantInfo(variant.value)?.start;

/** Puts the first record of `text` on the board. Like the commands, it shows a game at its end. */
export async function load(text: string, rules = variant.value, name = "the text"): Promise<void> {
  const notes: string[] = [];
  const listener = { note: (note: string) => notes.push(note) };
  const next = tree.fromTree(await ask("/page/tree", text, { variant: rules, name }, listener));
  const isSetUp = tree.nodeOf(next, ROOT).fen !== variantInfo(next.variant)?.start;
  replace(next, isSetUp ? ROOT : tree.endOf(next, ROOT).id, notes);
}

function add(moves: NewMove[]): void {
  const [next, ids] = tree.withLine(game.value, cursor.value, moves, false);
  const [last, isNew] = [ids.at(-1) ?? cursor.value, next !== game.value];
  batch(() => {
    editing.value = false;
    change(isNew ? tree.withKept(next, last) : next, last);
  });
}

export function play({ san, fen, from, to }: PlayableMove): void {
  add([{ san, fen, cells: from === null ? [to] : [from, to] }]);
}

/** The moves that `text` means after those of `before`, unless the game has changed meanwhile. */
async function resolve(before: tree.Node[], text: string): Promise<NewMove[] | null> {
  const asked = game.value;
  const read = tree.fromTree(await ask("/page/tree", tree.lineOf(asked, before, text)));
  const moves = tree.pathTo(read, tree.endOf(read, ROOT).id).slice(before.length);
  return asked === game.value ? moves : null;
}

/** Plays moves that are given as text. */
export async function playText(text: string): Promise<void> {
  const from = cursor.value;
  const moves = await resolve(path.value, text);
  if (moves && from === cursor.value) add(moves);
}

/**
 * Borrows a line from the node `from`, in place of any borrowed before, and stops after `count` of
 * its moves. With `playOn`, the rest then plays itself.
 */
export async function lookAt(from: number, sans: string[], count: number, playOn = false) {
  const before = tree.pathTo(game.value, from);
  const moves = await resolve(before, sans.join(" "));
  if (!moves) return;
  const cleared = tree.without(game.value, (it) => !!it.borrowed && !before.includes(it));
  const [next, ids] = tree.withLine(cleared, from, moves, true);
  const step = (at: number) => {
    goTo(ids[at - 1] ?? from);
    if (playOn && at < ids.length) playback.value = setTimeout(() => step(at + 1), PACE);
  };
  batch(() => {
    editing.value = false;
    game.value = next;
    step(count);
  });
}

export const back = () => goTo(node.value.parent);
export const forward = () => goTo(node.value.children[0]);
export const toStart = () => goTo(ROOT);
export const toEnd = () => goTo(tree.endOf(game.value, cursor.value).id);

/** Goes to the next or previous variation of the latest move that has any. */
export function sidestep(by: 1 | -1): void {
  const siblingsOf = (it: tree.Node) =>
    it.parent === null ? [] : tree.nodeOf(game.value, it.parent).children;
  const fork = path.value.findLast((it) => siblingsOf(it).length > 1);
  if (!fork) return;
  const siblings = siblingsOf(fork);
  goTo(siblings.at((siblings.indexOf(fork.id) + by) % siblings.length));
}

export function deleteMove(): void {
  const { id, parent } = node.value;
  if (parent === null) return;
  change(
    tree.without(game.value, (it) => it.id === id),
    parent,
  );
}

export const makeMainLine = () => change(tree.withMainLine(game.value, cursor.value));
export const keepLine = () =>
  change(tree.withKept(game.value, tree.endOf(game.value, cursor.value).id));

export function dropBorrowed(): void {
  const own = path.value.findLast((it) => !it.borrowed)?.id ?? ROOT;
  show(
    tree.without(game.value, (it) => !!it.borrowed),
    own,
  );
}

export function annotate(notes: Partial<Pick<tree.Node, "comments" | "nags">>): void {
  change(tree.withNode(tree.withKept(game.value, cursor.value), cursor.value, notes));
}

/** The game without what is borrowed, as the body of `/page/pgn`. Equal games give equal text. */
export const ownGame = computed(() => JSON.stringify(tree.toTree(game.value)));

export const pgn = () => ask("/page/pgn", ownGame.value);
