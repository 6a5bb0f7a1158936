/** What the static site says of itself: its stored tables, and what takes the program. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";

import { host } from "#host";

import type { Site } from "../api/host";
import { about, siteMen } from "../state/about";
import { refresh } from "../state/view";
import { Button, IconButton, Select } from "../ui/controls";
import { Section } from "../ui/layout";
import { counted, grouped } from "../ui/words";

const RANGES = [3, 4, 5].map((men) => [String(men), `${men} men`] as const);

/** The files of one ending, both sides' wins and its census together. */
interface Ending {
  name: string;
  paths: string[];
  bytes: number;
}

function size(bytes: number): string {
  const [unit, scale] = bytes < 1e6 ? ["kB", 1e3] : ["MB", 1e6];
  return `${grouped(Math.ceil(bytes / scale))} ${unit}`;
}

/** The largest comes first. */
function endingsOf(files: ReadonlyMap<string, Blob>): Ending[] {
  const endings = new Map<string, Ending>();
  for (const [path, { size }] of files) {
    // A folder has the attacker first, and we name the side with more men first.
    const sides = path.match(/K[A-Z]*/g) ?? [path];
    sides.sort((a, b) => b.length - a.length || strength(a).localeCompare(strength(b)));
    const name = `${path.includes("starchess") ? "Starchess " : ""}${sides.join("v")}`;
    const ending = endings.get(name) ?? { name, paths: [], bytes: 0 };
    ending.paths.push(path);
    ending.bytes += size;
    endings.set(name, ending);
  }
  return [...endings.values()].sort((a, b) => b.bytes - a.bytes);
}

/** Sorts before that of a weaker side with as many men. */
const strength = (side: string) => [...side].map((man) => "KQRBNP".indexOf(man)).join("");

/** On the site, says that something takes the program, and how to get that. */
export function NeedsProgram({ children }: { children: ComponentChildren }) {
  if (!host.site) return null;
  const { downloads } = host.site;
  return (
    <p class="hint">
      {children}{" "}
      {downloads ? (
        <a href={downloads} target="_blank">
          Download the program
        </a>
      ) : (
        <>
          To install it, run <code>cargo install --locked --path .</code> in Assay's source.
        </>
      )}
    </p>
  );
}

function StoredTables({ site }: { site: Site }) {
  const endings = endingsOf(site.files.value);
  const total = endings.reduce((sum, ending) => sum + ending.bytes, 0);
  const remove = (paths: string[]) => void site.remove(paths).then(refresh);
  if (endings.length === 0) return <p class="hint">No tables are stored yet.</p>;
  return (
    <>
      <div class="row spread stored">
        <details>
          <summary>
            The tables of {counted(endings.length, "ending")} take {size(total)}
          </summary>
          <ul aria-label="Stored tables">
            {endings.map(({ name, paths, bytes }) => (
              <li key={name}>
                {name} <span class="hint">{size(bytes)}</span>
                <IconButton icon={X} label={`Clear ${name}`} onClick={() => remove(paths)} />
              </li>
            ))}
          </ul>
        </details>
        <Button onClick={() => remove([...site.files.value.keys()])}>Clear the tables</Button>
      </div>
      {site.hasUnstored.value && (
        <p class="warning">
          The browser did not store all of them. The others last until you leave this page.
        </p>
      )}
    </>
  );
}

export function InThisBrowser() {
  if (!host.site) return null;
  return (
    <Section title="In this browser">
      <p>
        Assay runs in this tab, and sends nothing anywhere.{" "}
        {host.site.worksOffline.value && " It now works offline too."}
      </p>
      <StoredTables site={host.site} />
      <Select<string>
        label="Build tables of up to"
        value={String(siteMen.value)}
        options={RANGES}
        onChange={(men) => (siteMen.value = Number(men))}
      />
      {siteMen.value !== about.max_men && <p class="hint">This holds once you reload the page.</p>}
      <NeedsProgram>
        The program also has six-man tables, Syzygy files, Lichess's tables, other engines, matches
        and Parquet, and it uses every core.
      </NeedsProgram>
    </Section>
  );
}
