import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** `npm run test:full` names each program that it found or installed in a variable such as RESPOOL_NGINX. */
export function findProgram(name: string): string | undefined {
  const given = process.env[`RESPOOL_${name.toUpperCase()}`];
  if (given) return given;
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
