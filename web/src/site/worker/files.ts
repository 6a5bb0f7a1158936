/**
 * The module's folders. They are in the worker's memory, but for the finished files of tables,
 * which are blobs that the page stores.
 *
 * The library writes a file under a draft's name, and renames it when it is whole. So the page
 * hears of a file only then, and a worker that is ended leaves nothing half written.
 */
import {
  Directory,
  Fd,
  File,
  Inode,
  OpenFile,
  PreopenDirectory,
  wasi,
} from "@bjorn3/browser_wasi_shim";

import { readBlob } from "./windows";

/** The shim copies a file whole on every write. This one doubles its room instead. */
class OpenDraft extends OpenFile {
  override fd_write(bytes: Uint8Array): { ret: number; nwritten: number } {
    const { data } = this.file;
    const end = Number(this.file_pos) + bytes.length;
    if (end > data.buffer.byteLength) {
      this.file.data = new Uint8Array(new ArrayBuffer(2 * end), 0, end);
      this.file.data.set(data);
    } else if (end > data.length) {
      this.file.data = new Uint8Array(data.buffer, 0, end);
    }
    return super.fd_write(bytes);
  }
}

/** A file that is whole, and is only read from now on. */
class Finished extends Inode {
  constructor(readonly content: Blob) {
    super();
  }

  path_open(): { ret: number; fd_obj: Fd } {
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: new OpenFinished(this) };
  }

  stat(): wasi.Filestat {
    return new wasi.Filestat(this.ino, wasi.FILETYPE_REGULAR_FILE, BigInt(this.content.size));
  }
}

class OpenFinished extends Fd {
  private position = 0;

  constructor(private readonly file: Finished) {
    super();
  }

  override fd_filestat_get(): { ret: number; filestat: wasi.Filestat } {
    return { ret: wasi.ERRNO_SUCCESS, filestat: this.file.stat() };
  }

  override fd_tell(): { ret: number; offset: bigint } {
    return { ret: wasi.ERRNO_SUCCESS, offset: BigInt(this.position) };
  }

  override fd_seek(offset: bigint, whence: number): { ret: number; offset: bigint } {
    if (whence === wasi.WHENCE_SET) this.position = 0;
    if (whence === wasi.WHENCE_END) this.position = this.file.content.size;
    this.position += Number(offset);
    return this.fd_tell();
  }

  override fd_read(size: number): { ret: number; data: Uint8Array } {
    try {
      const data = readBlob(this.file.content, this.position, size);
      this.position += data.length;
      return { ret: wasi.ERRNO_SUCCESS, data };
    } catch {
      // The browser has dropped it. The library builds a table again that has vanished.
      return { ret: wasi.ERRNO_NOENT, data: new Uint8Array() };
    }
  }
}

/** A folder in which large files can be written. */
export class Folder extends PreopenDirectory {
  constructor(name: string) {
    super(name, new Map());
  }

  override path_open(...given: Parameters<PreopenDirectory["path_open"]>): {
    ret: number;
    fd_obj: Fd | null;
  } {
    const opened = super.path_open(...given);
    if (opened.fd_obj instanceof OpenFile) {
      opened.fd_obj = Object.assign(new OpenDraft(opened.fd_obj.file), opened.fd_obj);
    }
    return opened;
  }
}

/** The folder of tables, which tells `changed` of each file that is finished or removed. */
export class TableFolder extends Folder {
  constructor(
    name: string,
    private readonly changed: (path: string, content: Blob | null) => void,
  ) {
    super(name);
  }

  /** Puts in a file that another worker has finished. */
  add(path: string, content: Blob): void {
    let folder = this.dir;
    for (const name of path.split("/").slice(0, -1)) {
      const found = folder.contents.get(name);
      const inner = found instanceof Directory ? found : new Directory([]);
      folder.contents.set(name, inner);
      folder = inner;
    }
    super.path_link(path, new Finished(content), false);
  }

  /** This is how a file gets its new name. */
  override path_link(path: string, inode: Inode, allowsFolder: boolean): number {
    if (!(inode instanceof File)) return super.path_link(path, inode, allowsFolder);
    const content = new Blob([inode.data as Uint8Array<ArrayBuffer>]);
    const status = super.path_link(path, new Finished(content), allowsFolder);
    if (status === wasi.ERRNO_SUCCESS) this.changed(path, content);
    return status;
  }

  override path_unlink_file(path: string): number {
    const wasFinished = this.path_lookup(path, 0).inode_obj instanceof Finished;
    const status = super.path_unlink_file(path);
    if (wasFinished) this.changed(path, null);
    return status;
  }
}
