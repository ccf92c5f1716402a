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
import {
  invalid,
  nameCursor,
  nameKey,
  namesIn,
  notFound,
  parseInput,
  readNameCursor,
  toPage,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

const FOR_ALL_OTHERS = "default";
const WITHOUT_PROFILE = clientProfileSettings.parse({});

export class Profiles {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async of(actor: string): Promise<{ name: string | null; settings: ClientProfileSettings }> {
    const profiles = await this.#all();
    const profile =
      (await this.#naming(profiles, actor)) ?? profiles.find(({ name }) => name === FOR_ALL_OTHERS);
    if (!profile) return { name: null, settings: WITHOUT_PROFILE };
    const { name, members: _members, ...settings } = profile;
    return { name, settings };
  }

  async list({ cursor, limit }: PageQuery): Promise<Page<ClientProfile>> {
    const after = readNameCursor(cursor);
    const profiles = (await this.#all())
      .filter(({ name }) => name > after)
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    return toPage(profiles, limit, nameCursor, (profile) => profile);
  }

  async get(name: string): Promise<ClientProfile> {
    const profile = (await this.#all()).find((one) => one.name === name);
    if (!profile) throw notFound("client profile", name);
    return profile;
  }

  async put(
    name: string,
    input: ClientProfileInput,
    actor: string,
    { onlyIfNew = false } = {},
  ): Promise<{ created: boolean }> {
    // Lists may have made them too many, and what is stored must be fit to send back.
    const { members } = parseInput(clientProfileInput, {
      members: [...new Set(await this.#namesOf(input.members))],
    });
    return this.#save(parseInput(nameSchema, name, "name"), actor, (all) => {
      for (const other of all) {
        if (other.name === name && onlyIfNew) {
          throw new Refusal(
            "already-exists",
            `A client profile ${JSON.stringify(name)} exists already. Choose another name.`,
          );
        }
        const keys = new Set(other.members.map(nameKey));
        const taken = other.name !== name && members.find((member) => keys.has(nameKey(member)));
        if (taken)
          throw invalid(
            "members",
            `has ${JSON.stringify(taken)}, who is in the profile ${JSON.stringify(other.name)} already`,
          );
      }
      return { ...input, name, members };
    });
  }

  async delete(name: string, actor: string): Promise<void> {
    await this.get(name);
    await this.#save(name, actor, () => null);
  }

  /** Two tokens can differ only in letter case, so the exact name comes first. */
  async #naming(profiles: ClientProfile[], actor: string): Promise<ClientProfile | undefined> {
    const exact = profiles.find(({ members }) => members.includes(actor));
    if (exact) return exact;
    const key = nameKey(actor);
    const isActor = (name: string): boolean => nameKey(name) === key;
    for (const profile of profiles) {
      // A profile of the first stored format may hold a list as one member.
      const likely = profile.members.filter(
        (one) => isActor(one) || (one.includes(",") && namesIn(one).some(isActor)),
      );
      if ((await this.#namesOf(likely)).some(isActor)) return profile;
    }
    return undefined;
  }

  async #namesOf(members: readonly string[]): Promise<string[]> {
    const names: string[] = [];
    for (const member of members) {
      const isList = member.includes(",") && !(await this.#context.core.users.isActorName(member));
      names.push(...(isList ? namesIn(member) : [member]));
    }
    return names;
  }

  #all(): Promise<ClientProfile[]> {
    return this.#context.store.clients.profiles(this.#context.workspaceId);
  }

  #save(
    name: string,
    actor: string,
    change: (all: ClientProfile[]) => ClientProfile | null,
  ): Promise<{ created: boolean }> {
    const { store, clock, workspaceId } = this.#context;
    return store.clients.saveProfile(workspaceId, name, change, { actor, now: clock.now() });
  }
}
