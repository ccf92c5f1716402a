import { isDeepStrictEqual } from "node:util";
import {
  type ClientProfile,
  type ClientProfileInput,
  type ClientProfileSettings,
  clientProfileInput,
  clientProfileSettings,
  name as nameSchema,
  type Page,
  type PageQuery,
  Refusal,
} from "@respool/contracts";
import { firstKindOf, nameKey, namesIn } from "../access/actor-name.ts";
import { recordAction } from "../audit/record-action.ts";
import { nameCursor, readNameCursor, toPage } from "../ids.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { accepted, alreadyExists, invalid, notFound, orRefusal } from "../refusal.ts";
import type { Tx } from "../tx.ts";

const FOR_ALL_OTHERS = "default";
const WITHOUT_PROFILE = clientProfileSettings.parse({});

async function allProfiles(tx: Tx, workspaceId: number): Promise<ClientProfile[]> {
  const rows = await tx.db
    .selectFrom("clientProfiles")
    .select("profile")
    .where("workspaceId", "=", workspaceId)
    .orderBy("name")
    .execute();
  return rows.map(({ profile }) => JSON.parse(profile));
}

async function findProfile(tx: Tx, workspaceId: number, name: string): Promise<ClientProfile | Refusal> {
  const profile = (await allProfiles(tx, workspaceId)).find((one) => one.name === name);
  return profile ?? notFound("client profile", name);
}

async function deleteRow(tx: Tx, workspaceId: number, name: string): Promise<void> {
  await tx.db
    .deleteFrom("clientProfiles")
    .where("workspaceId", "=", workspaceId)
    .where("name", "=", name)
    .execute();
}

async function namesOf(tx: Tx, members: readonly string[]): Promise<string[]> {
  const names: string[] = [];
  for (const member of members) {
    const isList = member.includes(",") && (await firstKindOf(tx, member)) === null;
    names.push(...(isList ? namesIn(member) : [member]));
  }
  return names;
}

/** Two tokens can differ only in letter case, so the exact name comes first. */
async function profileNaming(
  tx: Tx,
  all: ClientProfile[],
  actor: string,
): Promise<ClientProfile | undefined> {
  const exact = all.find(({ members }) => members.includes(actor));
  if (exact) return exact;
  const key = nameKey(actor);
  const isActor = (name: string): boolean => nameKey(name) === key;
  for (const profile of all) {
    // A profile of the first stored format may hold a list as one member.
    const likely = profile.members.filter(
      (one) => isActor(one) || (one.includes(",") && namesIn(one).some(isActor)),
    );
    if ((await namesOf(tx, likely)).some(isActor)) return profile;
  }
  return undefined;
}

function validateAmong(
  all: ClientProfile[],
  { name, members }: ClientProfile,
  onlyIfNew: boolean,
): Refusal | null {
  for (const other of all) {
    if (other.name === name && onlyIfNew) return alreadyExists("client profile", name);
    const keys = new Set(other.members.map(nameKey));
    const taken = other.name !== name && members.find((member) => keys.has(nameKey(member)));
    if (taken)
      return invalid(
        "members",
        `has ${JSON.stringify(taken)}, who is in the profile ${JSON.stringify(other.name)} already`,
      );
  }
  return null;
}

async function put(
  tx: Tx,
  { workspaceId, now }: At,
  given: string,
  input: ClientProfileInput,
  actor: string,
  { onlyIfNew = false }: PutOptions = {},
): Promise<{ created: boolean } | Refusal> {
  const names = [...new Set(await namesOf(tx, input.members))];
  const profile = orRefusal(() => {
    // Lists may have made them too many, and what is stored must be fit to send back.
    const { members } = parseInput(clientProfileInput, { members: names });
    return { ...input, name: parseInput(nameSchema, given, "name"), members };
  });
  if (profile instanceof Refusal) return profile;
  const { name } = profile;
  const all = await allProfiles(tx, workspaceId);
  const refusal = validateAmong(all, profile, onlyIfNew);
  if (refusal) return refusal;
  const current = all.find((one) => one.name === name);
  if (isDeepStrictEqual(current, profile)) return { created: false };
  await deleteRow(tx, workspaceId, name);
  await tx.sql.insertMany("clientProfiles", [{ workspaceId, name, profile: JSON.stringify(profile) }]);
  const action = current ? "client-profile.change" : "client-profile.create";
  await recordAction(tx, workspaceId, { actor, now }, { action, target: name, count: null });
  return { created: !current };
}

export const profiles = {
  /** The one that holds for a user or a token. */
  of: query(
    async (
      tx,
      { workspaceId }: At,
      actor: string,
    ): Promise<{ name: string | null; settings: ClientProfileSettings }> => {
      const all = await allProfiles(tx, workspaceId);
      const profile =
        (await profileNaming(tx, all, actor)) ?? all.find(({ name }) => name === FOR_ALL_OTHERS);
      if (!profile) return { name: null, settings: WITHOUT_PROFILE };
      const { name, members: _members, ...settings } = profile;
      return { name, settings };
    },
  ),
  list: query(async (tx, { workspaceId }: At, { cursor, limit }: PageQuery): Promise<Page<ClientProfile>> => {
    const after = readNameCursor(cursor);
    const rest = (await allProfiles(tx, workspaceId))
      .filter(({ name }) => name > after)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    return toPage(rest, limit, nameCursor, (profile) => profile);
  }),
  get: query(
    async (tx, { workspaceId }: At, name: string): Promise<ClientProfile> =>
      accepted(await findProfile(tx, workspaceId, name)),
  ),
  put: command(put),
  delete: command(
    async (tx, { workspaceId, now }: At, name: string, actor: string): Promise<Refusal | undefined> => {
      const profile = await findProfile(tx, workspaceId, name);
      if (profile instanceof Refusal) return profile;
      await deleteRow(tx, workspaceId, name);
      await recordAction(
        tx,
        workspaceId,
        { actor, now },
        { action: "client-profile.delete", target: name, count: null },
      );
      return undefined;
    },
  ),
};
