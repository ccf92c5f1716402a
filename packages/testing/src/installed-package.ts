import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { inCheckout } from "./paths.ts";

const run = promisify(execFile);

/**
 * Puts the built package into a project as `npm install` would, but that its dependencies are links: SQLite takes
 * minutes to compile. Resolves with the path of the command.
 */
export async function installPackage(project: string): Promise<string> {
  const { bin, dependencies } = JSON.parse(readFileSync(inCheckout("package.json"), "utf8"));
  const installed = join(project, "node_modules", "respool");
  mkdirSync(installed, { recursive: true });
  // The build is done, and other tests are using it.
  const { stdout } = await run(
    "npm",
    ["pack", "--ignore-scripts", "--silent", "--pack-destination", project],
    { cwd: inCheckout("") },
  );
  await run("tar", ["-xzf", join(project, stdout.trim()), "--strip-components=1", "-C", installed]);
  for (const name of [...Object.keys(dependencies), "@types/node"]) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(inCheckout(`node_modules/${name}`), link);
  }
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  return join(installed, bin.respool);
}
