/** The address holds the position, the view and SP, so that it can be kept or passed on. */
import { effect } from "@preact/signals";

import { variantInfo } from "./about";
import { fen, game, load, variant } from "./game";
import { checkpoint } from "./history";
import { complain, notice } from "./notices";
import { mirrors, tab, TABS } from "./settings";
import { kept } from "./storage";
import { drawn, sp } from "./tables";

/** The address waits for a pause in the moves: browsers are slow to change it, and ration that. */
const DELAY = 300;
/** The latest few that this tab has written. A reload can begin before the last, and end after it. */
const written = kept<string[]>("addresses", []);

/** As on Lichess, spaces become underscores, which keeps a FEN readable. */
const pack = (text: string) => encodeURIComponent(text.replaceAll(" ", "_")).replaceAll("%2F", "/");
const unpack = (text: string) => text.replaceAll("_", " ");

export function address(): string {
  const rules = variant.value === "standard" ? [] : [`variant=${variant.value}`];
  const members = sp.value.map((key) => `draw=${pack(key)}`);
  const images = mirrors.value ? ["mirrors"] : [];
  const parts = [`fen=${pack(fen.value)}`, ...rules, `view=${tab.value}`, ...members, ...images];
  return `#${parts.join("&")}`;
}

async function visit(): Promise<void> {
  const given = new URLSearchParams(location.hash.slice(1));
  const position = given.get("fen");
  const rules = variantInfo(given.get("variant") ?? "standard")?.key;
  if (!rules) {
    notice.value = `the address names an unknown variant, ${given.get("variant")}`;
    return;
  }
  if (position && (unpack(position) !== fen.value || rules !== game.value.variant)) {
    await load(unpack(position), rules, "the address").catch(complain);
  } else if (position && given.getAll("draw").map(unpack).join() !== sp.value.join()) {
    checkpoint();
  }
  if (position && location.hash !== address()) {
    drawn.value = given.getAll("draw").map(unpack);
    mirrors.value = given.has("mirrors");
  }
  tab.value = TABS.find((name) => name === given.get("view")) ?? tab.value;
}

/** Shows what the address names, and from then on keeps the two in step. */
export async function followAddress(): Promise<void> {
  // After a reload the address may lag behind the game, which has been kept whole.
  if (!written.value.includes(location.hash)) await visit();
  const remember = () => (written.value = [...written.value.slice(-2), location.hash]);
  remember();
  addEventListener("hashchange", () => void visit().then(remember));
  effect(() => {
    const hash = address();
    const timer = setTimeout(() => {
      // The user has just entered another address, which is yet to be visited.
      if (location.hash !== written.value.at(-1)) return;
      history.replaceState(null, "", hash);
      remember();
    }, DELAY);
    return () => clearTimeout(timer);
  });
}
