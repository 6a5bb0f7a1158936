/** Auditing a whole collection, and what has come of that. */
import { computed, signal } from "@preact/signals";

import { stream } from "../api/client";
import type { EntryRuling, SearchEffort } from "../api/types";
import { collection, editedPgn, entries, fileEdits } from "./collection";
import { Job, type Watch } from "./jobs";
import { comparing, known, withKnown } from "./known";
import { anonymous, mirrors } from "./settings";
import { fetchShelved, shelve } from "./shelves";
import { kept } from "./storage";

/** Entries in one request. */
const BATCH = 200;
/** How often the outcomes are stored while an audit runs, in milliseconds. */
const STORE_EVERY = 5000;
/** Results can come by the thousand in a second, which is more than a table can be drawn. */
const DRAW_EVERY = 250;

/** A ruling, or why there is none. */
export type Outcome = (EntryRuling | { why: string }) & { effort: SearchEffort; online: boolean };
/** By all that an outcome depends on, so that none is ever shown for another study. */
type Outcomes = Record<string, Outcome>;

/** How hard "Audit all" searches beyond the tables. Whole games start without a search. */
export const effort = kept<SearchEffort>("collection-effort", "quick");
/** Whether it asks Lichess's tables. Each collection starts without. */
export const online = signal(false);
export const auditing = new Job("Auditing the collection");
/** How many entries the running audit has done. */
export const audited = signal(0);

const found = signal<Outcomes>({});
const options = computed(() => ({ mirrors: mirrors.value, anonymous: anonymous.value }));
const keyOf = (place: number) =>
  JSON.stringify([place, options.value, known.value?.id, editedPgn(place)]);

/** The outcome of each entry as it now stands. */
export const outcomes = computed(() => entries.value.map((_, place) => found.value[keyOf(place)]));

collection.shelf.subscribe(async (shelf) => {
  auditing.forget();
  found.value = {};
  const stored = await fetchShelved<Outcomes>(shelf, "rulings");
  if (shelf === collection.shelf.peek()) found.value = { ...stored, ...found.peek() };
});

/** The places of the entries that have no outcome by the chosen means. */
function unaudited(): number[] {
  const isDue = (it?: Outcome) => it?.effort !== effort.value || it.online !== online.value;
  return outcomes.value.flatMap((outcome, place) => (isDue(outcome) ? [place] : []));
}

/** Fixes what is asked about these entries now, and returns the work of asking it. */
function prepare(places: number[]): (watch: Watch, results: Outcomes) => Promise<void> {
  const keys = places.map(keyOf);
  const asked = places.flatMap((place) => entries.value[place] ?? []);
  const numbers = asked.map((entry) => entry.index);
  const body = asked.map((entry) => entry.pgn).join("");
  const means = { effort: effort.value, online: online.value };
  const query = { ...options.value, ...means, ...comparing(collection.value, numbers) };

  return (watch, results) => {
    const record = (number: number, outcome: EntryRuling | { why: string }) => {
      results[keys[number - 1] ?? ""] = { ...outcome, ...means };
      audited.value += 1;
    };
    const listener = {
      ...watch,
      bad: ({ index = 0, error }: { index?: number; error: string }) =>
        record(index, { why: error.replace(/^the input.*?: /, "") }),
      result: (ruling: EntryRuling) => record(ruling.row.index, ruling),
    };
    return withKnown(() =>
      stream("/page/rulings", body, { ...query, variant: "standard" }, listener),
    );
  };
}

/** Audits the entries that lack an outcome, or with `again` all of them if none does. */
export function auditAll(again = false): Promise<boolean> {
  return auditing.run(async (watch) => {
    await fileEdits();
    const shelf = collection.shelf.value;
    const lacking = unaudited();
    const due = lacking.length === 0 && again ? [...entries.value.keys()] : lacking;
    audited.value = entries.value.length - due.length;
    const batches = [];
    while (due.length > 0) batches.push(prepare(due.splice(0, BATCH)));

    const results: Outcomes = {};
    const publish = () => {
      if (shelf === collection.shelf.value) found.value = { ...found.value, ...results };
    };
    const store = () => {
      publish();
      if (shelf === collection.shelf.value) void shelve(shelf, "rulings", found.value);
    };
    const timers = [setInterval(publish, DRAW_EVERY), setInterval(store, STORE_EVERY)];
    try {
      for (const batch of batches) await batch(watch, results);
    } finally {
      timers.forEach(clearInterval);
      store();
    }
  });
}
