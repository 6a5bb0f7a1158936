/** The ordinary tables and Chess(SP), in two panels as Árpád Rusz had them. */
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { all, ask } from "../../api/client";
import type { TablePair, Tempo, Zug, ZugzwangLabel } from "../../api/types";
import { Diagram } from "../../board/Diagram";
import { variantInfo } from "../../state/about";
import { editing, fen, line, load, lookAt, node, variant } from "../../state/game";
import { Job } from "../../state/jobs";
import { menOf, turnOf } from "../../state/men";
import { complain } from "../../state/notices";
import { mirrors } from "../../state/settings";
import {
  build,
  buildsAhead,
  builtFor,
  clearDrawn,
  material,
  range,
  sp,
  startBuild,
  toggleDrawn,
  UNASKED_MEN,
} from "../../state/tables";
import { freshView, problem, refresh, view } from "../../state/view";
import { Button, IconButton, Problem, Toggle } from "../../ui/controls";
import { JobBar, JobStatus } from "../../ui/JobStatus";
import { Empty, Section } from "../../ui/layout";
import { capital, counted, score } from "../../ui/words";
import { NeedsProgram } from "../Site";
import { Ending } from "./Ending";
import { Pair } from "./Pair";

/** While men are being set up, most endings on the board are only passing through. */
const EDITING_DELAY = 1200;

const solving = new Job("Solving Chess(SP)");
const examining = new Job("Examining the zugzwang");

function Label({ label, children }: { label: ZugzwangLabel; children?: ComponentChildren }) {
  return (
    <div class={`zugzwang ${label.mutual ? "mutual" : ""}`}>
      <strong>{label.title}.</strong> {label.meaning} {children}
    </div>
  );
}

/** Whether the winner must lose a move, and how he does. */
function Transit() {
  const [zug, asked] = [useSignal<(Zug & Tempo) | undefined>(undefined), line.value];
  const options = range.value;
  const examine = () =>
    void examining.run(async (watch) => {
      [zug.value] = await all("/page/zugzwang", asked, options, watch);
    });
  useEffect(() => {
    const timer = setTimeout(examine, 100);
    return () => {
      clearTimeout(timer);
      examining.forget();
      zug.value = undefined;
    };
  }, [asked]);
  if (examining.failure.value) return <JobStatus job={examining} again={examine} />;
  if (!zug.value) return null;
  const { vital, reflective, transit, position } = zug.value;
  const pass = turnOf(position) === turnOf(fen.value) ? [] : ["--"];
  const moves = [...pass, ...(transit ?? [])];
  const show = () => lookAt(node.value.id, moves, 1, { playsOn: true }).catch(complain);
  return (
    <>
      {vital && `It is vital${reflective ? " and reflective" : ""}: to win, he must lose a move. `}
      {transit && (
        <button type="button" class="link" title="Play the transit" onClick={show}>
          {score(transit, turnOf(position) === "black")}
        </button>
      )}
    </>
  );
}

function Members() {
  return (
    <ul class="members" aria-label="The set SP">
      {sp.value.map((key) => (
        <li key={key}>
          <button
            type="button"
            class="plain"
            aria-label={`Show ${key}`}
            title={`${capital(turnOf(key))} to move`}
            onClick={() => void load(key, variant.value).catch(complain)}
          >
            <Diagram position={key} />
            <i class={`key turn ${turnOf(key)}`} />
          </button>
          <IconButton icon={X} label={`Take ${key} out of SP`} onClick={() => toggleDrawn(key)} />
        </li>
      ))}
    </ul>
  );
}

function ChessSp({ ordinary }: { ordinary: TablePair }) {
  const found = useSignal<{ question: string; pair: TablePair; ordinary: TablePair } | null>(null);
  const asked = line.value;
  const options = {
    draw: sp.value,
    mirrors: mirrors.value,
    variant: variant.value,
    ...range.value,
  };
  const question = JSON.stringify([asked, options]);
  const isDue = options.draw.length > 0 && freshView.value?.tables.state === "ready";
  const solve = () =>
    void solving.run(async (watch) => {
      found.value = { question, ordinary, pair: await ask("/page/tables", asked, options, watch) };
    });
  useEffect(() => {
    if (isDue) solve();
    return () => solving.forget();
  }, [question, isDue]);

  if (options.draw.length === 0) {
    return (
      <Section title="Chess(SP)">
        <p class="hint">
          Chess(SP) is chess in which every position of the set SP is a draw. Put one in with{" "}
          <i class="key drawn" role="img" aria-label="its button" /> above, to see which wins depend
          on it.
        </p>
      </Section>
    );
  }
  const shown = found.value;
  const isCurrent = shown?.question === question;
  const isAwaited = solving.state.value !== "cancelled" && !solving.failure.value;
  const aside = (
    <div class="row">
      <span class="hint">{counted(options.draw.length, "position")} drawn</span>
      <Toggle state={mirrors} label="Mirrors" />
      <Button onClick={clearDrawn}>Clear</Button>
    </div>
  );
  return (
    <Section title="Chess(SP)" aside={aside}>
      <Members />
      <p class="hint">With Mirrors, their symmetric images are drawn too.</p>
      {shown && (isCurrent || isAwaited) && <Pair {...shown} isStale={!isCurrent} />}
      {isCurrent && shown.pair.zugzwang && <Label label={shown.pair.zugzwang} />}
      <JobStatus job={solving} again={solve} />
    </Section>
  );
}

function Building() {
  const [job, asked] = [build.value, line.value];
  const isMissing = freshView.value?.tables.state === "missing";
  const isFree = !job || (job.state.value === "idle" && !job.failure.value);
  const isLarge = menOf(fen.value).size > UNASKED_MEN;
  // Tables that are missing just after their build would otherwise be built for ever.
  const needsConsent = isLarge || builtFor.value === asked;
  const ahead = job?.state.value === "running" ? [] : buildsAhead.value;
  const isDue = isMissing && isFree && !needsConsent && ahead.length === 0;
  useEffect(() => {
    if (!isDue) return undefined;
    const timer = setTimeout(startBuild, editing.value ? EDITING_DELAY : 0);
    return () => clearTimeout(timer);
  }, [asked, freshView.value, ahead.length]);
  return (
    <>
      <p class="hint">
        The tables for this position are built once, and then kept.{" "}
        {isLarge && "With six men that can take hours."}
      </p>
      {job && <JobStatus job={job} again={() => void startBuild()} />}
      {ahead.length > 0 && (
        <p class="hint">They wait until one of the other builds ends, or is cancelled.</p>
      )}
      {ahead.map((other) => (
        <JobBar key={other} job={other} />
      ))}
      {isFree && isMissing && needsConsent && ahead.length === 0 && (
        <Button onClick={() => void startBuild()}>Build them</Button>
      )}
    </>
  );
}

export function TablesPanel() {
  const tables = view.value?.tables;
  const pair = tables?.state === "ready" ? tables.pair : null;
  const isStale = freshView.value === null;
  return (
    <>
      <Section
        title="Tables"
        aside={tables?.state !== "beyond" && <span class="hint">{material}</span>}
      >
        {problem.value && (
          <div class="row spread">
            <Problem text={problem.value} />
            <Button onClick={refresh}>Try again</Button>
          </div>
        )}
        {tables?.state === "beyond" && <Empty>{tables.reason}</Empty>}
        {tables?.state === "beyond" && menOf(fen.value).size === UNASKED_MEN + 1 && (
          <NeedsProgram>The program builds tables of six men.</NeedsProgram>
        )}
        {tables?.state === "missing" && <Building />}
        {pair && <Pair pair={pair} isStale={isStale} />}
        {pair?.zugzwang && (
          <Label label={pair.zugzwang}>{!pair.zugzwang.mutual && !isStale && <Transit />}</Label>
        )}
      </Section>
      {pair && <ChessSp ordinary={pair} />}
      {variantInfo(variant.value)?.has_tables && <Ending />}
    </>
  );
}
