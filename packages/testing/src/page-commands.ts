import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { promisify } from "node:util";
import { COMMAND, inCheckout } from "./paths.ts";

export interface PageOptions {
  cwd: string;
  env?: Record<string, string>;
  /** What a reader would type in place of the page's addresses and placeholders. */
  swap?: Record<string, string>;
}

export interface PageProcess {
  /** Resolves once it has printed this, and rejects if it ends before. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  stop(): Promise<void>;
}

/** The `sh` blocks of a page in docs/. */
export function blocksOfPage(page: string): string[] {
  const text = readFileSync(inCheckout(`docs/${page}`), "utf8");
  return [...text.matchAll(/```sh\n([^`]+)```/g)].map(([, block = ""]) => block);
}

function shellArgs(page: string, start: string, { swap = {} }: PageOptions): string[] {
  let script = blocksOfPage(page).find((block) => block.startsWith(start));
  if (!script) throw new Error(`No block of ${page} begins with "${start}".`);
  for (const [printed, typed] of Object.entries(swap)) {
    if (!script.includes(printed)) throw new Error(`That block of ${page} has no "${printed}".`);
    script = script.split(printed).join(typed);
  }
  return ["-ec", `respool() { "$NODE" "$COMMAND" "$@"; }\n${script}`];
}

function shellOptions({ cwd, env }: PageOptions): { cwd: string; env: NodeJS.ProcessEnv } {
  const { RESPOOL_POSTGRES, RESPOOL_CURL, RESPOOL_JQ, PATH } = process.env;
  const folders = [RESPOOL_POSTGRES, RESPOOL_CURL, RESPOOL_JQ].flatMap((program) =>
    program ? dirname(realpathSync(program)) : [],
  );
  return { cwd, env: { PATH: [...folders, PATH].join(delimiter), NODE: process.execPath, COMMAND, ...env } };
}

/** Runs the `sh` block of a page in docs/ that begins with these words. Rejects if any of its commands fails. */
export async function runFromPage(page: string, start: string, options: PageOptions): Promise<string> {
  const { stdout } = await promisify(execFile)("sh", shellArgs(page, start, options), shellOptions(options));
  return stdout;
}

/** The same for a block whose last command does not end by itself. */
export function startFromPage(page: string, start: string, options: PageOptions): PageProcess {
  // A group of its own, so that the shell's children can be ended with it.
  const shell = spawn("sh", shellArgs(page, start, options), { ...shellOptions(options), detached: true });
  let output = "";
  let isOver = false;
  let look = (): void => {};
  const closed = once(shell, "close").then(() => {
    isOver = true;
    look();
  });
  for (const stream of [shell.stdout, shell.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      look();
    });
  }
  return {
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        look = () => {
          const found = pattern.exec(output);
          if (found) resolve(found);
          else if (isOver) reject(new Error(`The block of ${page} has ended: ${output}`));
        };
        look();
      }),
    async stop() {
      if (!isOver && shell.pid) process.kill(-shell.pid, "SIGKILL");
      await closed;
    },
  };
}
