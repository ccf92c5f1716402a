import { withinBytes } from "@respool/store";
import { readHeads, readMessages } from "../spool/stored-messages.ts";
import type { CoreDatabase } from "../tx.ts";
import { startDiscard, startReplay, testCause } from "./cause-actions.ts";
import { dueFailures, failingQueues } from "./due-failures.ts";
import { editAndReplay, originalBody, originalOf } from "./edit-failure.ts";
import type { FailureStore } from "./failure-store.ts";
import { errorsOfCause } from "./failures-of-cause.ts";
import { handOver } from "./hand-over.ts";
import { startMatchesDiscard, startMatchesReplay } from "./matches-job.ts";
import { causeDetail, failuresById, failuresIn, listCauses, withMessages } from "./read-failures.ts";
import { forgetEmptyCauses, retainFailures } from "./retention.ts";
import { discardSelection, replaySelection } from "./selection-actions.ts";

export function failureStore(database: CoreDatabase): FailureStore {
  return {
    causes: (workspaceId, query) => database.read((tx) => listCauses(tx, workspaceId, query)),
    cause: (workspaceId, id) =>
      database.read(async (tx) => {
        const cause = await tx.causes.find(id);
        return cause?.queue.workspace.id === workspaceId ? causeDetail(tx, cause) : null;
      }),
    failingQueues: (workspaceId) => database.read((tx) => failingQueues(tx, workspaceId)),
    due: (queues, now) => database.read((tx) => dueFailures(tx, queues, now)),
    list: (scope) => database.read(async (tx) => withMessages(tx, await failuresIn(tx, scope), readHeads)),
    listWhole: (scope, maxBytes) =>
      database.read(async (tx) =>
        withMessages(tx, withinBytes(await failuresIn(tx, scope), maxBytes), readMessages),
      ),
    find: (workspaceId, id) =>
      database.read(
        async (tx) =>
          (await withMessages(tx, await failuresById(tx, workspaceId, [id]), readHeads))[0] ?? null,
      ),
    body: (workspaceId, id) =>
      database.read(async (tx) => {
        const [found] = await withMessages(tx, await failuresById(tx, workspaceId, [id]), readMessages);
        return found?.message.body ?? null;
      }),
    original: (messageId) => database.read((tx) => originalOf(tx, messageId)),
    originalBody: (workspaceId, id) => database.read((tx) => originalBody(tx, workspaceId, id)),
    errors: (...request) => database.read((tx) => errorsOfCause(tx, ...request)),

    handOver: (causeId, request, act) => database.write((tx) => handOver(tx, causeId, request, act)),
    editAndReplay: (workspaceId, id, edit, act) =>
      database.write((tx) => editAndReplay(tx, database.engine, { workspaceId, id }, edit, act)),
    test: (causeId, options, act) => database.write((tx) => testCause(tx, causeId, options, act)),
    startReplay: (causeId, replay, act) => database.write((tx) => startReplay(tx, causeId, replay, act)),
    startDiscard: (causeId, through, confirmCount, act) =>
      database.write((tx) => startDiscard(tx, causeId, through, confirmCount, act)),
    startMatchesReplay: (workspaceId, found, options, act) =>
      database.write((tx) => startMatchesReplay(tx, workspaceId, found, options, act)),
    startMatchesDiscard: (workspaceId, found, act) =>
      database.write((tx) => startMatchesDiscard(tx, workspaceId, found, act)),
    replaySelection: (workspaceId, ids, options, act) =>
      database.write((tx) => replaySelection(tx, workspaceId, ids, options, act)),
    discardSelection: (workspaceId, ids, act) =>
      database.write((tx) => discardSelection(tx, workspaceId, ids, act)),

    retain: (now) => database.write((tx) => retainFailures(tx, now)),
    forgetEmptyCauses: (before) => database.write((tx) => forgetEmptyCauses(tx, before)),
  };
}
