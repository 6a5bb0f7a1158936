/** What the page and its workers say to each other. */

/** A route with its options, and a body. */
export interface Request {
  address: string;
  body: Blob;
}

/** A worker's first message. */
export interface Start {
  module: WebAssembly.Module;
  maxMen: number;
}

/** Each later one. The next is sent only when this one has ended. */
export interface Order extends Request {
  /** The files of tables that the worker does not have yet. */
  files: [path: string, content: Blob][];
  /** A request to run first, whose answer is not wanted. */
  prelude?: Request;
}

/** What a worker says about an order. */
export type Report =
  /** The next part of the answer. */
  | { bytes: Uint8Array<ArrayBuffer> }
  /** The JSON of a refusal, in place of an answer. */
  | { refusal: Uint8Array<ArrayBuffer> }
  /** A file of the tables was finished, or with null removed. */
  | { path: string; content: Blob | null }
  /** The order is done, and the worker takes up this many bytes. */
  | { memory: number }
  /** Why the worker can do no more. */
  | { crash: string };
