import { computed, effect, signal } from "@preact/signals";
import { Download, FilePlus2, Keyboard, Moon, Pencil, Sun, X } from "lucide-preact";
import { useRef } from "preact/hooks";

import { picture } from "../api/client";
import { about } from "../state/about";
import { address } from "../state/address";
import { startEditing } from "../state/editor";
import { fen, game, line, newGame, node, pgn, variant } from "../state/game";
import { running } from "../state/jobs";
import { strokesOf } from "../state/notes";
import { complain, notice } from "../state/notices";
import { anonymous, flipped, forceNumbers, forceShown, metric, theme } from "../state/settings";
import { changeVariant } from "../state/variants";
import { Button, IconButton, Problem, Select } from "../ui/controls";
import { download } from "../ui/download";
import { JobBar } from "../ui/JobStatus";
import { Help, showHelp } from "./Help";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => (systemIsDark.value = system.matches));
const isDark = computed(() => (theme.value ? theme.value === "dark" : systemIsDark.value));
effect(() => void (document.documentElement.dataset.theme = isDark.value ? "dark" : "light"));

async function savePicture(png: boolean): Promise<void> {
  const look = { force: forceShown.value, numbers: forceNumbers.value, flip: flipped.value, png };
  const stroke = strokesOf(node.value.comments).map(({ ink, from, to }) => `${ink},${from},${to}`);
  const shown = anonymous.value ? ["Event", "Date"] : ["White", "Black", "Event", "Date"];
  const heading = game.value.tags.filter(([name]) => shown.includes(name));
  const tags = heading.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  const file = await picture(tags.join("") + line.value, { ...metric.value, ...look, stroke });
  download(`position.${png ? "png" : "svg"}`, file);
}

const EXPORTS: [string, () => Promise<void>][] = [
  ["Download PGN", async () => download("game.pgn", await pgn())],
  ["Download SVG", () => savePicture(false)],
  ["Download PNG", () => savePicture(true)],
  ["Copy PGN", async () => navigator.clipboard.writeText(await pgn())],
  ["Copy the position", async () => navigator.clipboard.writeText(fen.value)],
  [
    "Copy the address",
    async () => navigator.clipboard.writeText(new URL(address(), location.href).href),
  ],
];

function Export() {
  const menu = useRef<HTMLDivElement>(null);
  // Browsers keep the clipboard from a page that another machine serves without TLS.
  const offered = EXPORTS.filter(([name]) => isSecureContext || !name.startsWith("Copy"));
  return (
    <>
      <Button icon={Download} popovertarget="export" aria-label="Export">
        <span class="roomy">Export</span>
      </Button>
      <div id="export" ref={menu} class="menu surface" popover="auto">
        {offered.map(([name, act]) => (
          <button
            key={name}
            type="button"
            onClick={() => {
              menu.current?.hidePopover();
              act().catch(complain);
            }}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

export function Header() {
  return (
    <header class="top">
      <h1>
        <img src={new URL("icon.svg", import.meta.url).href} alt="" width={22} height={22} />
        <span class="roomy">Assay</span>
      </h1>
      <Select
        label="Variant"
        hideLabel
        value={variant.value}
        options={about.variants.map(({ key, title }) => [key, title])}
        onChange={(key) => void changeVariant(key).catch(complain)}
      />
      <Button
        icon={FilePlus2}
        aria-label="New game"
        onClick={() => void newGame(variant.value).catch(complain)}
      >
        <span class="roomy">New game</span>
      </Button>
      <Button icon={Pencil} aria-label="Set up a position" onClick={startEditing}>
        <span class="roomy">Set up</span>
      </Button>
      <Export />
      <div class="tray" role="group" aria-label="Work in progress">
        {running.value.map((job) => (
          <JobBar key={job} job={job} />
        ))}
      </div>
      <IconButton
        icon={isDark.value ? Sun : Moon}
        label={isDark.value ? "Light colours" : "Dark colours"}
        onClick={() => (theme.value = isDark.value ? "light" : "dark")}
      />
      <IconButton icon={Keyboard} label="Keys" class="roomy" onClick={showHelp} />
      <Help />
      {notice.value && (
        <div class="notice surface">
          <Problem text={notice.value} />
          <IconButton icon={X} label="Dismiss" onClick={() => (notice.value = null)} />
        </div>
      )}
    </header>
  );
}
