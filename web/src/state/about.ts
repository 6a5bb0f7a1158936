import { host } from "#host";

import { ask, asRefused, Refused } from "../api/client";
import type { VariantName } from "../api/types";
import { sentence } from "../ui/words";
import { preference } from "./storage";

/** The range of the static site's tables. A change holds from the next visit. */
export const siteMen = preference("site-men", 5);
host.site?.start(siteMen.peek());

/** The program's games and limits. Nothing can be drawn without them, so the page waits here. */
export const about = await ask("/page/about").catch((error: unknown) => {
  document.body.textContent = sentence(asRefused(error).message);
  throw error;
});

export const variantInfo = (key: VariantName | string) =>
  about.variants.find((variant) => variant.key === key);

/** Refuses before sending, since a browser cannot hear why an upload was cut short. */
export function checkSize(name: string, body: Blob, most: number): void {
  if (body.size <= most) return;
  const limit = `${most / 2 ** 20} MiB`;
  throw new Refused({ error: `${name} is over the limit of ${limit}; use the command line` });
}

/** The option that asks for the host's larger tables, if so many men need them. */
export const rangeFor = (men: number) => ({
  "max-men": men > about.max_men ? about.most_men : undefined,
});
