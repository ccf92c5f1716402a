import { accessSync, chmodSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.js";

/** @typedef {Record<string, string>} Paths Of the outside programs, by variable. */

/** The vitest projects of `npm test`, and of the rest. */
export const QUICK_PROJECTS = ["sqlite", "components"];
export const REST_PROJECTS = ["postgres", "full"];

const MEMORY_DISK = "/dev/shm";
const NEEDED_BYTES = 4 * 2 ** 30;

/**
 * A temporary folder in memory, where the system has room for one. The tests flush many thousands of times, and
 * none needs a disk: a kill loses nothing that was written, and the test of flushing watches the calls.
 * @returns {{ TMPDIR?: string }}
 */
function memoryFolder() {
  try {
    const { bavail, bsize } = statfsSync(MEMORY_DISK);
    if (bavail * bsize < NEEDED_BYTES) return {};
    const folder = mkdtempSync(join(MEMORY_DISK, "respool-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    // PostgreSQL runs as another user.
    chmodSync(folder, 0o1777);
    // Some tests write a program, which a `noexec` mount would not run.
    writeFileSync(join(folder, "program"), "", { mode: 0o755 });
    accessSync(join(folder, "program"), constants.X_OK);
    return { TMPDIR: folder };
  } catch {
    return {};
  }
}

/** @param {string[]} projects @param {string[]} args @param {Paths} paths */
export function vitest(projects, args = [], paths = {}) {
  const chosen = projects.map((name) => `--project=${name}`);
  run("vitest", ["run", ...chosen, ...args], { ...paths, ...memoryFolder() });
}

/** @param {string[]} args @param {Paths} paths */
export function playwright(args, paths) {
  run("playwright", ["test", ...args], { ...paths, ...memoryFolder() });
}
