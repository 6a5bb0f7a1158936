/** The host that is `assay serve`. */
import type { Host } from "./host";

export const host: Host = {
  send: (address, body, signal) => fetch(address, { method: "POST", body, signal }),
  silence: "the server does not answer; is `assay serve` still running?",
  site: null,
};
