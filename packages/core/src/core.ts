import type { CommitNotice } from "@respool/store";
import { setup } from "./access/setup.ts";
import { signIns } from "./access/sign-ins.ts";
import { tokens } from "./access/tokens.ts";
import { users } from "./access/users.ts";
import { alertSending } from "./alerts/alert-sending.ts";
import { alerts } from "./alerts/alerts.ts";
import { audit } from "./audit/audit.ts";
import type { Changes } from "./changes.ts";
import { profiles } from "./clients/profiles.ts";
import { delivery } from "./delivery/delivery.ts";
import { outputs } from "./delivery/outputs.ts";
import { expiry } from "./expiry/expiry.ts";
import { exportPages } from "./export/exports.ts";
import { causes } from "./failures/causes.ts";
import { failures } from "./failures/failures.ts";
import { matches } from "./failures/matches.ts";
import { retention } from "./failures/retention.ts";
import { uploads } from "./import/uploads.ts";
import { jobSteps, jobs } from "./jobs/jobs.ts";
import { logs } from "./logs/logs.ts";
import { mqttSessions } from "./mqtt-sessions/mqtt-sessions.ts";
import { nodes } from "./nodes/nodes.ts";
import type { Operation } from "./operation.ts";
import { overflow } from "./overflow/overflow.ts";
import { queueMessages } from "./queues/queue-messages.ts";
import { queues } from "./queues/queues.ts";
import { logReplays } from "./replay-log/log-replays.ts";
import { replayLog, replayLogSweeps } from "./replay-log/replay-log.ts";
import { retained } from "./retained/retained.ts";
import { drains } from "./sources/drains.ts";
import { sentCopies } from "./sources/sent-copies.ts";
import { sources } from "./sources/sources.ts";
import { watches } from "./sources/watches.ts";
import { spool } from "./spool/spool.ts";
import { sampling } from "./stats/sampling.ts";
import { stats } from "./stats/stats.ts";
import type { CoreDatabase } from "./tx.ts";
import { workspace, workspaces } from "./workspaces/workspaces.ts";

/** Each noun's queries and commands. */
const NOUNS = {
  alerts,
  alertSending,
  audit,
  causes,
  delivery,
  drains,
  expiry,
  exportPages,
  failures,
  jobs,
  jobSteps,
  logReplays,
  logs,
  matches,
  mqttSessions,
  nodes,
  outputs,
  overflow,
  profiles,
  queueMessages,
  queues,
  replayLog,
  replayLogSweeps,
  retained,
  retention,
  sampling,
  sentCopies,
  setup,
  signIns,
  sources,
  spool,
  stats,
  tokens,
  uploads,
  users,
  watches,
  workspace,
  workspaces,
};

type Bound<Operations> = {
  [Name in keyof Operations]: Operations[Name] extends Operation<infer Args, infer Result>
    ? (...args: Args) => Promise<Result>
    : never;
};

type Nouns = { [Noun in keyof typeof NOUNS]: Bound<(typeof NOUNS)[Noun]> };

export interface Core extends Nouns {
  onCommit(listener: (changes: Changes) => void): void;
  onCommitNotice(listener: (notice: CommitNotice) => void): void;
  /** Resolves if the database can take messages now, and has met no damage. Otherwise it throws the reason. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export function createCore(database: CoreDatabase): Core {
  const bind = (operations: Record<string, Operation<never, unknown>>): object =>
    Object.fromEntries(
      Object.entries(operations).map(([name, run]) => [name, (...args: never) => run(database, ...args)]),
    );
  const nouns = Object.entries<Record<string, Operation<never, unknown>>>(NOUNS).map(([noun, operations]) => [
    noun,
    bind(operations),
  ]);
  return {
    ...(Object.fromEntries(nouns) as Nouns),
    onCommit: (listener) => database.onCommit((tx) => listener(tx.changes)),
    onCommitNotice(listener) {
      database.onNotice = listener;
    },
    ping: () => database.ping(),
    close: () => database.close(),
  };
}
