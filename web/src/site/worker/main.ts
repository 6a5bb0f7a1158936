/** A worker, which carries out the page's orders one at a time. */
import type { Order, Report, Start } from "../messages";
import { Module } from "./module";

const report = (message: Report) => postMessage(message);

let starting: Promise<Module>;

async function carryOut({ address, body, files, prelude }: Order): Promise<void> {
  const module = await starting;
  for (const [path, content] of files) module.tables.add(path, content);

  try {
    if (prelude) module.answer(prelude.address, await prelude.body.arrayBuffer(), () => undefined);
    module.answer(address, await body.arrayBuffer(), report);
  } catch (error) {
    throw module.complaint ? new Error(module.complaint.trim()) : error;
  }
  report({ memory: module.memory });
}

addEventListener("message", ({ data }: MessageEvent<Start | Order>) => {
  if ("module" in data) {
    starting = Module.start(data, report);
  } else {
    carryOut(data).catch((error: Error) => report({ crash: error.message }));
  }
});
