import { consumers } from "./002/consumers.ts";
import { failureTexts } from "./002/failure-texts.ts";
import { outputs } from "./002/outputs.ts";
import { privacy } from "./002/privacy.ts";
import { replays } from "./002/replays.ts";
import { retention } from "./002/retention.ts";
import { sources } from "./002/sources.ts";
import { spool } from "./002/spool.ts";
import type { Migration } from "./migrations.ts";

export const safeDefaults: Migration = [
  spool,
  consumers,
  outputs,
  replays,
  sources,
  retention,
  privacy,
  failureTexts,
].flat();
