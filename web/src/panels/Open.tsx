import { ClipboardPaste, FolderOpen } from "lucide-preact";

import { ask } from "../api/client";
import { Diagram } from "../board/Diagram";
import { game, goTo } from "../state/game";
import { complain } from "../state/notices";
import { open, openText, reading } from "../state/opening";
import { encoding, tab } from "../state/settings";
import { kept } from "../state/storage";
import { endOf, pathTo, ROOT } from "../state/tree";
import { Button, Field, FileButton, Form, Select } from "../ui/controls";
import { JobBar } from "../ui/JobStatus";
import { Section } from "../ui/layout";
import { type Example, EXAMPLES } from "./examples";
import { InThisBrowser } from "./Site";

/** What is in the box. Text that was pasted elsewhere and could not be read ends up here too. */
export const typed = kept("typed", "");

const ENCODINGS = [
  ["", "Guessed"],
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic (Windows)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["windows-1254", "Turkish"],
  ["windows-1257", "Baltic"],
] as const;

async function show({ title, builtIn, text, picture, ply, tab: view }: Example): Promise<void> {
  const pgn = builtIn ? await ask("/page/example", builtIn) : (text ?? picture);
  if (!(await open(new Blob([pgn]), title, "standard"))) return;
  if (ply) goTo(pathTo(game.value, endOf(game.value, ROOT).id)[ply]?.id);
  tab.value = view;
  // On a phone the examples are below the board.
  scrollTo(0, 0);
}

export function OpenPanel() {
  return (
    <>
      <Section title="Examples">
        <ul class="cards">
          {EXAMPLES.map((example) => (
            <li key={example.title}>
              <button type="button" class="card" onClick={() => void show(example).catch(complain)}>
                <Diagram position={example.picture} />
                <strong>{example.title}</strong>
                <span>{example.lure}</span>
              </button>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Your own">
        <Form class="stack" onSubmit={() => void openText(typed.value)}>
          <Field
            id="paste"
            label="FEN or PGN"
            hideLabel
            rows={4}
            placeholder="A position, some moves, a list of men, a game or a whole collection"
            value={typed.value}
            onInput={(text) => (typed.value = text)}
            problem={reading.failure.value?.message}
          />
          <div class="row">
            <Button type="submit" class="primary" icon={ClipboardPaste}>
              Read the text
            </Button>
            <FileButton
              icon={FolderOpen}
              label="Open a file"
              take={(file) => void open(file, file.name)}
            />
            <span class="hint">Or paste or drop it anywhere.</span>
          </div>
          <Select<string>
            label="Encoding of files"
            value={encoding.value}
            options={ENCODINGS}
            onChange={(name) => (encoding.value = name)}
          />
          {reading.state.value === "running" && <JobBar job={reading} />}
        </Form>
      </Section>
      <InThisBrowser />
    </>
  );
}
