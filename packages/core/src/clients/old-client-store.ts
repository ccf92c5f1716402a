import { isDeepStrictEqual } from "node:util";
import type { ClientProfile } from "@respool/contracts";
import type { Act } from "../act.ts";
import { record } from "../audit/record.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import type { ClientStore } from "./client-store.ts";

async function profilesOf(tx: Tx, workspaceId: number): Promise<ClientProfile[]> {
  const rows = await tx.db
    .selectFrom("clientProfiles")
    .select("profile")
    .where("workspaceId", "=", workspaceId)
    .orderBy("name")
    .execute();
  return rows.map(({ profile }) => JSON.parse(profile));
}

async function saveProfile(
  tx: Tx,
  workspaceId: number,
  name: string,
  change: (all: ClientProfile[]) => ClientProfile | null,
  act: Act,
): Promise<{ created: boolean }> {
  const all = await profilesOf(tx, workspaceId);
  const current = all.find((profile) => profile.name === name) ?? null;
  const next = change(all);
  if (isDeepStrictEqual(current, next)) return { created: false };
  await tx.db
    .deleteFrom("clientProfiles")
    .where("workspaceId", "=", workspaceId)
    .where("name", "=", name)
    .execute();
  if (next) await tx.sql.insertMany("clientProfiles", [{ workspaceId, name, profile: JSON.stringify(next) }]);
  const action = !current
    ? "client-profile.create"
    : next
      ? "client-profile.change"
      : "client-profile.delete";
  await record(tx, workspaceId, act, { action, target: name, count: null });
  return { created: current === null };
}

export function clientStore(database: CoreDatabase): ClientStore {
  return {
    profiles: (workspaceId) => database.read((tx) => profilesOf(tx, workspaceId)),
    saveProfile: (workspaceId, name, change, act) =>
      database.write((tx) => saveProfile(tx, workspaceId, name, change, act)),
    recordDisconnect: (workspaceId, target, act) =>
      database.write(async (tx) => {
        await record(tx, workspaceId, act, { action: "client.disconnect", target, count: null });
      }),
  };
}
