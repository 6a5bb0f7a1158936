/** Reading blobs without waiting. Each read is a call to the browser, so it fetches a *window*. */

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

const WINDOW_BYTES = 1 << 20;
const WINDOWS_KEPT = 48;

interface Window {
  blob: Blob;
  start: number;
  bytes: Uint8Array;
}

/** The last used comes first. */
let windows: Window[] = [];

function windowAt(blob: Blob, start: number): Window {
  const kept = windows.find((window) => window.blob === blob && window.start === start);
  if (kept) return kept;
  const part = blob.slice(start, start + WINDOW_BYTES);
  return { blob, start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
}

/** Up to `most` bytes from `position` on, and none only at the blob's end. */
export function readBlob(blob: Blob, position: number, most: number): Uint8Array {
  const offset = position % WINDOW_BYTES;
  const window = windowAt(blob, position - offset);
  if (window !== windows[0]) {
    windows = [window, ...windows.filter((other) => other !== window)].slice(0, WINDOWS_KEPT);
  }
  return window.bytes.subarray(offset, offset + most);
}
