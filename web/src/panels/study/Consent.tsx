/** Asking before an audit that may build six-man tables. */
import { computed } from "@preact/signals";

import { about } from "../../state/about";
import { game } from "../../state/game";
import { materialOf, menOf } from "../../state/men";
import { kept } from "../../state/storage";
import { COSTLY, UNASKED_MEN } from "../../state/tables";
import { Button } from "../../ui/controls";
import { Section } from "../../ui/layout";

const allowed = kept<string[]>("allowed-endings", []);

/** The game's large endings within the server's range that the user has yet to allow. */
export const unallowed = computed(() => {
  if (about.max_men <= UNASKED_MEN) return [];
  const endings = game.value.nodes
    .flatMap((node) => (node && !node.borrowed ? [menOf(node.fen)] : []))
    .filter((men) => men.size > UNASKED_MEN && men.size <= about.max_men)
    .map(materialOf);
  return [...new Set(endings)].filter((ending) => !allowed.value.includes(ending));
});

export function Consent() {
  const allow = () => (allowed.value = [...allowed.value, ...unallowed.value]);
  return (
    <Section title="Audit">
      <p class="hint">
        The play passes through {unallowed.value.join(", ")}. {COSTLY}
      </p>
      <Button onClick={allow}>Audit it, and build what is missing</Button>
    </Section>
  );
}
