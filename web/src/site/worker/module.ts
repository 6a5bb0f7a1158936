/** One instance of `crates/site`, with all that it imports. */
import { ConsoleStdout, File, OpenFile, WASI, wasi } from "@bjorn3/browser_wasi_shim";

import type { Report, Start } from "../messages";
import { Folder, TableFolder } from "./files";

interface Exports {
  memory: WebAssembly.Memory;
  /** The address of that variable, with an older C library. */
  errno: WebAssembly.Global;
  __wasm_call_ctors(): void;
  answer(maxMen: number): void;
}

type Imports = Record<string, (...numbers: number[]) => unknown>;

/** An older C library leaves these to its host. No thread can be started. */
const THREADS: Imports = {
  pthread_attr_init: () => wasi.ERRNO_SUCCESS,
  pthread_attr_setstacksize: () => wasi.ERRNO_SUCCESS,
  pthread_attr_destroy: () => wasi.ERRNO_SUCCESS,
  pthread_create: () => wasi.ERRNO_NOTSUP,
  pthread_join: () => wasi.ERRNO_NOTSUP,
  pthread_detach: () => wasi.ERRNO_NOTSUP,
};

/** An address past 2 GiB arrives as a negative number. */
function unsigned(imports: Imports): Imports {
  const mend = (value: number) => (typeof value === "number" ? value >>> 0 : value);
  const entries = Object.entries(imports).map(([name, call]) => [
    name,
    (...values: number[]) => call(...values.map(mend)),
  ]);
  return Object.fromEntries(entries);
}

export class Module {
  readonly tables: TableFolder;
  /** What it has written to standard error, as it does before it stops on a bug. */
  complaint = "";
  private exports!: Exports;
  /** The address and the body of the request in hand. */
  private parts: Uint8Array[] = [];
  private listener: (report: Report) => void = () => undefined;

  private constructor(
    private readonly maxMen: number,
    report: (report: Report) => void,
  ) {
    this.tables = new TableFolder("/tables", (path, content) => report({ path, content }));
  }

  /** `report` hears of the changes to the tables. */
  static async start({ module, maxMen }: Start, report: (report: Report) => void): Promise<Module> {
    const self = new Module(maxMen, report);
    const output = ConsoleStdout.lineBuffered((line) => (self.complaint += `${line} `));
    const files = [new OpenFile(new File([])), output, output, self.tables, new Folder("/tmp")];
    const system = new WASI([], [], files, { debug: false });

    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: unsigned(system.wasiImport),
      page: unsigned(self.imports()),
      env: { ...THREADS, __errno_location: () => self.exports.errno.value },
    });
    self.exports = instance.exports as unknown as Exports;
    system.inst = { exports: self.exports };
    self.exports.__wasm_call_ctors();
    return self;
  }

  /** The bytes that it takes up. They never become fewer. */
  get memory(): number {
    return this.exports.memory.buffer.byteLength;
  }

  /** Does a request's work, and gives the parts of the answer to `listener` meanwhile. */
  answer(address: string, body: ArrayBuffer, listener: (report: Report) => void): void {
    this.parts = [new TextEncoder().encode(address), new Uint8Array(body)];
    this.listener = listener;
    this.exports.answer(this.maxMen);
    this.parts = [];
  }

  /** See `crates/site/src/page.rs`. */
  private imports(): Imports {
    const memory = () => new Uint8Array(this.exports.memory.buffer);
    const copy = (start: number, length: number) => memory().slice(start, start + length);
    return {
      part_size: (part) => this.parts[part]?.length,
      copy_part: (part, into) => memory().set(this.parts[part] ?? [], into),
      write_answer: (start, length) => this.listener({ bytes: copy(start, length) }),
      refuse: (start, length) => this.listener({ refusal: copy(start, length) }),
    };
  }
}
