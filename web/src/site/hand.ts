/** A *hand*: one worker, and what the page knows of its state. */
import type { Order, Report, Request, Start } from "./messages";
import { files, keep, remove } from "./tables";

/** Memory is never given back, so a worker that has grown past this many bytes is replaced. */
const MOST_BYTES = 1 << 30;
/** One past this many has worked on five men. */
const LARGE_BYTES = 200 << 20;

export interface Listener {
  bytes(bytes: Uint8Array<ArrayBuffer>): void;
  refusal(json: Uint8Array<ArrayBuffer>): void;
  /** Comes last, with the reason if the worker has crashed. */
  end(crash?: string): void;
}

export class Hand {
  isLarge = false;
  /** The `id` of the known studies that it was last given. */
  knownId?: string;
  private readonly worker = new Worker(new URL("worker.js", import.meta.url));
  /** The files of tables that the worker has. */
  private readonly paths = new Set<string>();
  private listener?: Listener;
  private isSpent = false;

  constructor(start: Start) {
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => this.hear(data);
    this.worker.onerror = (error) => this.hear({ crash: error.message ?? "it did not load" });
    this.worker.postMessage(start);
  }

  /** Whether it can take another request. It must not hold on to tables that were deleted. */
  get isFit(): boolean {
    return !this.isSpent && [...this.paths].every((path) => files.peek().has(path));
  }

  /** Remembers that it is unfit, since another file may take a deleted one's name. */
  checkFiles(): void {
    this.isSpent = !this.isFit;
  }

  /** Starts a request, after any `prelude`. */
  run(request: Request, prelude: Request | undefined, listener: Listener): void {
    const missing = [...files.peek()].filter(([path]) => !this.paths.has(path));
    for (const [path] of missing) this.paths.add(path);

    this.listener = listener;
    this.worker.postMessage({ ...request, files: missing, prelude } satisfies Order);
  }

  /** Ends the worker, with any work that it is doing. */
  dismiss(): void {
    this.isSpent = true;
    this.worker.terminate();
    this.end();
  }

  private hear(report: Report): void {
    if ("bytes" in report) {
      this.listener?.bytes(report.bytes);
    } else if ("refusal" in report) {
      this.listener?.refusal(report.refusal);
    } else if ("memory" in report) {
      this.isLarge = report.memory > LARGE_BYTES;
      this.isSpent ||= report.memory > MOST_BYTES;
      this.end();
    } else if ("crash" in report) {
      this.isSpent = true;
      this.end(report.crash);
    } else if (report.content) {
      this.paths.add(report.path);
      void keep(report.path, report.content);
    } else {
      this.paths.delete(report.path);
      void remove([report.path]);
    }
  }

  private end(crash?: string): void {
    const listener = this.listener;
    this.listener = undefined;
    listener?.end(crash);
  }
}
