/** The means of judging beyond the tables, which a study and a collection are offered alike. */
import { host } from "#host";

import type { SearchEffort } from "../../api/types";
import { Check, Select } from "../../ui/controls";
import { NeedsProgram } from "../Site";

const EFFORTS = [
  ["none", "Search: none"],
  ["quick", "Search: quick"],
  ["normal", "Search: normal"],
  ["deep", "Search: deep"],
] as const;

export function EffortSelect(props: {
  value: SearchEffort;
  onChange: (effort: SearchEffort) => void;
}) {
  return <Select label="Effort of the search" hideLabel options={EFFORTS} {...props} />;
}

export function OnlineCheck(props: { checked: boolean; onChange: (checked: boolean) => void }) {
  if (host.site) {
    return <NeedsProgram>Only the program can use six-man tables, or ask Lichess's.</NeedsProgram>;
  }
  return (
    <div>
      <Check label="Ask Lichess's tables" {...props} />
      <p class="hint">
        They are exact up to seven men, but this sends the positions away, over the internet. Leave
        it off for unpublished studies.
      </p>
    </div>
  );
}
