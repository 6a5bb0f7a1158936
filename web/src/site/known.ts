/** The known studies. A server holds them once, but here each worker has to read them for itself. */
import type { HeldCollection, JobEvent } from "../api/types";
import type { Hand } from "./hand";
import type { Request } from "./messages";

/** The latest that were read to their end, with the request that read them. */
let latest: { id: string; request: Request } | undefined;

export const readsKnown = ({ address }: Request) => address.startsWith("/api/collections?");

/** Takes note of one line of the answer to such a request. */
export function noteKnown(request: Request, hand: Hand, line: Uint8Array): void {
  const event: JobEvent<HeldCollection> = JSON.parse(new TextDecoder().decode(line));
  if (!("result" in event)) return;
  latest = { id: event.result.id, request };
  hand.knownId = latest.id;
}

/** The request that `hand` must run first, if this one names known studies that it lacks. */
export function preludeFor({ address }: Request, hand: Hand): Request | undefined {
  const id = new URLSearchParams(address.split("?")[1]).get("against");
  if (id !== latest?.id || id === hand.knownId) return undefined;
  hand.knownId = latest.id;
  return latest.request;
}
