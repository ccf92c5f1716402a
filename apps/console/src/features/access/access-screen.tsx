import { grantsOn } from "@respool/contracts";
import type { ReactElement } from "react";
import { useCaller } from "../../api/caller.ts";
import { useLiveQuery } from "../../api/query.ts";
import { ACCESS_SCREEN } from "../../api/workspace.ts";
import { useSearchParams } from "../../shared/route.ts";
import { counted } from "../../ui/figures.ts";
import { Notice } from "../../ui/notice.tsx";
import { PageHeader } from "../../ui/page-header.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { useMissingAdmin, useWorkspaceName } from "./administration.ts";
import { GrantsTab } from "./grants/grants-tab.tsx";
import { PAGE_SIZE, tokensQuery, usersQuery } from "./queries.ts";
import { TokensTab } from "./tokens/tokens-tab.tsx";
import { UsersTab } from "./users/users-tab.tsx";
import { ownSentence, pageSentence } from "./wording.ts";

const TABS = [
  { id: "users", label: "Users" },
  { id: "tokens", label: "Tokens" },
  { id: "grants", label: "Grants" },
] as const;

function someOf(count: number, singular: string, plural: string): string | undefined {
  return count === 0 ? undefined : counted(count, singular, plural);
}

export function AccessScreen(): ReactElement {
  const caller = useCaller();
  const workspace = useWorkspaceName();
  const isAdmin = useMissingAdmin() === undefined;
  const [{ cursor, tab = isAdmin ? "users" : "grants" }, setSearch] = useSearchParams("access");
  const page = (of: typeof tab) => ({ cursor: tab === of ? cursor : undefined, limit: PAGE_SIZE });
  const users = useLiveQuery({ ...usersQuery(page("users")), enabled: isAdmin && tab === "users" });
  const tokens = useLiveQuery({ ...tokensQuery(page("tokens")), enabled: isAdmin && tab === "tokens" });

  const lead = (): { sentence: string; aside?: string } => {
    if (isAdmin && tab === "users") {
      if (!users.data) return { sentence: "Who may sign in" };
      const provided = users.data.items.filter(({ signsInWith }) => signsInWith === "single-sign-on").length;
      const aside = someOf(provided, "uses single sign-on.", "use single sign-on.");
      return { sentence: pageSentence(users.data, "user", !cursor), aside };
    }
    if (isAdmin && tab === "tokens") {
      if (!tokens.data) return { sentence: "Which programs may connect" };
      const aside = someOf(
        tokens.data.items.filter(({ expired }) => expired).length,
        "has expired.",
        "have expired.",
      );
      return { sentence: pageSentence(tokens.data, "token", !cursor), aside };
    }
    if (caller.kind === "open") return { sentence: "Every caller holds every grant." };
    return { sentence: ownSentence(grantsOn(caller.grants, workspace), workspace) };
  };
  return (
    <>
      <PageHeader title={ACCESS_SCREEN} {...lead()} />
      {caller.kind === "open" && (
        <Notice tone="warning">
          <p>
            <b>Nobody has to sign in.</b> This server runs with <code>--auth none</code>, so every program on
            its machine holds every grant, with or without a token. Users and tokens restrict nothing until it
            is started without that flag.
          </p>
        </Notice>
      )}
      <Tabs
        label={ACCESS_SCREEN}
        tabs={TABS}
        selected={tab}
        onChange={(id) => setSearch({ tab: id }, { reset: true })}
      >
        {tab === "users" && <UsersTab reading={users} />}
        {tab === "tokens" && <TokensTab reading={tokens} />}
        {tab === "grants" && <GrantsTab />}
      </Tabs>
    </>
  );
}
