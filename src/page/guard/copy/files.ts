/** Gives the page a copy of its private file system. Any other file, such as one that the user granted, is read-only. */
import { intercept, prototypeOf } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";
import type { Place, Places } from "./places.ts";

type Directory = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemFileHandle | Directory> };

const STORE = "File system";

/** By interface, the methods of a handle that change something. */
const CHANGES = {
  FileSystemHandle: ["remove", "move"],
  FileSystemFileHandle: ["createWritable", "createSyncAccessHandle", "move"],
  FileSystemDirectoryHandle: ["removeEntry", "getFileHandle", "getDirectoryHandle"],
};

export function copyFiles(guard: GuardState, places: Places): void {
  intercept(globalThis, "webkitRequestFileSystem", (proceed) => {
    guard.noteConnection();
    return guard.isolates ? guard.reportHeldChange(STORE) : proceed();
  });
  if (typeof FileSystemHandle === "undefined") return;
  const { getFileHandle, getDirectoryHandle } = FileSystemDirectoryHandle.prototype;
  const { createWritable } = FileSystemFileHandle.prototype;
  /** Streams and access handles that were opened on the copy. */
  const copied = new WeakSet<object>();

  async function copyDirectory(from: FileSystemDirectoryHandle, to: FileSystemDirectoryHandle): Promise<void> {
    for await (const entry of (from as Directory).values()) {
      if (entry.kind === "directory") {
        await copyDirectory(entry, await getDirectoryHandle.call(to, entry.name, { create: true }));
      } else {
        const stream = await createWritable.call(await getFileHandle.call(to, entry.name, { create: true }));
        copied.add(stream);
        await stream.write(await entry.getFile());
        await stream.close();
      }
    }
  }

  async function copyAll(from: Place, to: Place): Promise<void> {
    if (!from.getDirectory || !to.getDirectory) throw new Error("There is no private file system.");
    await copyDirectory(await from.getDirectory(), await to.getDirectory());
  }

  const copiedRoot = async (): Promise<FileSystemDirectoryHandle | undefined> =>
    (await places.working("fileSystem", copyAll))?.getDirectory?.();

  intercept(prototypeOf("StorageManager"), "getDirectory", async (proceed) => {
    guard.noteConnection();
    return (await copiedRoot()) ?? proceed();
  });

  for (const [owner, methods] of Object.entries(CHANGES)) {
    const prototype = prototypeOf(owner) as FileSystemHandle;
    for (const method of methods.filter((each) => Object.hasOwn(prototype, each))) {
      const isLookUp = method.startsWith("get");
      intercept(prototype, method, async (proceed, [name, options], handle) => {
        if (!guard.isolates || (isLookUp && !(options as FileSystemGetFileOptions | undefined)?.create))
          return proceed();
        if (await (await copiedRoot())?.resolve(handle)) {
          guard.overlay.noteChange();
          const result = await proceed();
          if (result) copied.add(result);
          return result;
        }
        const hold = (): Promise<never> => guard.holdChange(STORE);
        return isLookUp ? (proceed([name]) as Promise<unknown>).catch(hold) : hold();
      });
    }
  }

  for (const method of ["write", "truncate"]) {
    const isHeld = (target: object): boolean => guard.isolates && !copied.has(target);
    intercept(prototypeOf("FileSystemWritableFileStream"), method, (proceed, _, stream) =>
      isHeld(stream) ? guard.holdChange(STORE) : proceed(),
    );
    intercept(prototypeOf("FileSystemSyncAccessHandle"), method, (proceed, _, access) => {
      if (!isHeld(access)) return proceed();
      guard.reportHeldChange(STORE);
      throw new DOMException("Held back", "NoModificationAllowedError");
    });
  }
}
