/** Asking before an audit that may build six-man tables. */
import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { ask, type Options } from "../../api/client";
import { about } from "../../state/about";
import { game, ownGame, pgn } from "../../state/game";
import { Job } from "../../state/jobs";
import { materialOf, menOf } from "../../state/men";
import { kept } from "../../state/storage";
import { UNASKED_MEN } from "../../state/tables";
import { Button } from "../../ui/controls";
import { JobStatus } from "../../ui/JobStatus";
import { Section } from "../../ui/layout";

const allowed = kept<string[]>("allowed-endings", []);
const forecasting = new Job("Working out the cost");

/** The game's large endings within the server's range that the user has yet to allow. */
export const unallowed = computed(() => {
  if (about.max_men <= UNASKED_MEN) return [];
  const endings = game.value.nodes
    .flatMap((node) => (node && !node.borrowed ? [menOf(node.fen)] : []))
    .filter((men) => men.size > UNASKED_MEN && men.size <= about.max_men)
    .map(materialOf);
  return [...new Set(endings)].filter((ending) => !allowed.value.includes(ending));
});

export function Consent({ options }: { options: Options }) {
  const forecast = useSignal("");
  useEffect(() => {
    forecast.value = "";
    void forecasting.run(async (watch) => {
      const cost = await ask("/page/forecast", await pgn(), options, watch);
      forecast.value = cost ? `The missing tables take ${cost}.` : "Its tables are on disk.";
    });
    return () => forecasting.forget();
  }, [ownGame.value, JSON.stringify(options)]);
  const allow = () => (allowed.value = [...allowed.value, ...unallowed.value]);
  return (
    <Section title="Audit">
      <p>
        The play passes through {unallowed.value.join(", ")}, and six-man work can be long.{" "}
        {forecast}
      </p>
      <JobStatus job={forecasting} />
      <Button onClick={allow}>Audit the study</Button>
    </Section>
  );
}
