/** Seeded random work on a collection, after which every word that was typed is still there. */
import type { Requests } from "./requests";
import { expect, test, type Workbench } from "./workbench";

const SEEDS = [1, 2];
const STEPS = 30;
const VIEWS = ["Games", "Force", "Tables", "Study", "Open"];

/** Park and Miller's generator. It gives whole numbers below `count`. */
function generator(seed: number) {
  let state = seed * 7919;
  return (count: number) => (state = (state * 48271) % 2147483647) % count;
}

/** The things that a user may do. One that types says so with the word that it gets. */
function actions(bench: Workbench, requests: Requests, random: (count: number) => number) {
  const { page } = bench;
  const click = (name: string) => bench.button(name).click();
  // At the end of a line the button is still there, but says that it is disabled.
  const forward = () => bench.button("Forward").click({ force: true });
  const choose = async () => {
    await bench.view("Games");
    const row = page.locator("tbody tr").nth(random(4));
    await row.locator("td").first().click();
    await expect(row).toHaveClass("current");
  };
  const switchRules = async (rules: string) => {
    const asked = requests.next(/page\/position/);
    await page.getByLabel("Variant").selectOption(rules);
    await asked;
    await bench.settled();
  };

  const typing = [
    (word: string) => bench.comment(` ${word}`),
    async (word: string) => {
      if (await bench.button("Done").isVisible()) await click("Done");
      await bench.type(`{${word}}`);
    },
    async (word: string) => {
      await click("Edit the heading");
      await page.getByLabel("Source", { exact: true }).press("End");
      await page.keyboard.type(` ${word}`);
      await click("Edit the heading");
    },
  ];
  const others = [
    choose,
    () => bench.view(VIEWS[random(VIEWS.length)] ?? ""),
    () => bench.reload(),
    () => forward(),
    () => bench.drag("a1", "b2", "right"),
    async () => {
      await forward();
      if (await bench.button("Delete from this move").isDisabled()) return;
      await click("Delete from this move");
      await click("Undo");
    },
    async () => {
      await click("New game");
      await expect(bench.position).toHaveValue(/^rnbqkbnr/);
      if (random(2)) await bench.reload();
      await click("Undo");
    },
    async () => {
      const count = 1 + random(3);
      for (let step = 0; step < count; step++) await page.getByLabel("Undo").dispatchEvent("click");
      if (random(2)) await bench.reload();
      for (let step = 0; step < count; step++) await page.getByLabel("Redo").dispatchEvent("click");
    },
    async () => {
      await click("Set up a position");
      await page.getByLabel("To move", { exact: true }).selectOption(random(2) ? "black" : "white");
      await click("Done");
      await expect(bench.moves).toBeVisible();
    },
    async () => {
      await switchRules(random(2) ? "starchess" : "antichess");
      await switchRules("standard");
    },
  ];
  return { typing, others };
}

for (const seed of SEEDS) {
  test(`nothing typed is lost, with seed ${seed}`, async ({ bench, requests }) => {
    const random = generator(seed);
    const { typing, others } = actions(bench, requests, random);
    await bench.example("Four pawn endings");

    const words: string[] = [];
    for (let step = 0; step < STEPS; step++) {
      if (random(3) === 0) {
        words.push(`word${step}x`);
        await typing[random(typing.length)]?.(`word${step}x`);
      } else {
        await others[random(others.length)]?.();
      }
      await bench.settled();
    }

    await bench.view("Games");
    const exported = (await bench.download("PGN")).toString();
    expect(words.length).toBeGreaterThan(4);
    expect(words.filter((word) => !exported.includes(word))).toEqual([]);
  });
}
