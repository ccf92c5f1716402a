import type { ClientProfile } from "@respool/contracts";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { useLiveQuery } from "../../../api/query.ts";
import { useMissingGrant, useWorkspace } from "../../../api/workspace.ts";
import { useSearchParams } from "../../../shared/route.ts";
import { Button } from "../../../ui/button.tsx";
import { Outcome, useRowDialogs } from "../../../ui/outcome.tsx";
import { Pager } from "../../../ui/pager.tsx";
import { Panel } from "../../../ui/panel.tsx";
import { SharedReasons } from "../../../ui/reasons.tsx";
import { Loaded } from "../../../ui/states.tsx";
import { profilesQuery } from "../queries.ts";
import { DEFAULT_PROFILE } from "../wording.ts";
import { DeleteProfileDialog } from "./delete-profile-dialog.tsx";
import { OpenProfile, ProfileDialog } from "./profile-dialog.tsx";
import { ProfileTable } from "./profile-table.tsx";

export function ProfilesTab(): ReactElement {
  const [{ cursor, profile: openName, view }, setSearch] = useSearchParams("clients");
  const reading = useLiveQuery(profilesQuery(useWorkspace().name, cursor));
  const unavailable = useMissingGrant("config:write");
  const { target, open, onDone, onClose, dismissed, outcome } = useRowDialogs<ClientProfile>(
    ({ name }) => [name],
    () => setSearch({ profile: undefined, view: undefined }, { replace: true }),
  );
  const create = (
    <Button variant="primary" unavailable={unavailable} onPress={() => setSearch({ view: "new" })}>
      <Plus aria-hidden />
      New profile
    </Button>
  );
  const subtitle = (
    <>
      The deliver-to-one settings that a client starts with. The profile <b>{DEFAULT_PROFILE}</b> is for all
      who are in no other.
    </>
  );
  return (
    <>
      <SharedReasons reasons={[unavailable]} at="start">
        <Panel title="Profiles, by name" subtitle={subtitle} isFlush tools={create}>
          <Outcome text={outcome} isCovered={(target ?? openName ?? view) !== undefined} />
          <Loaded reading={reading} what="the profiles">
            {({ items, nextCursor }) => (
              <>
                <ProfileTable
                  profiles={items}
                  dismissed={dismissed}
                  view={`${cursor} ${outcome}`}
                  onDelete={open}
                />
                <Pager
                  cursor={cursor}
                  nextCursor={nextCursor}
                  onChange={(next) => setSearch({ cursor: next })}
                />
              </>
            )}
          </Loaded>
        </Panel>
      </SharedReasons>
      {openName !== undefined && <OpenProfile key={openName} name={openName} {...{ onDone, onClose }} />}
      {openName === undefined && view === "new" && <ProfileDialog {...{ onDone, onClose }} />}
      {target && <DeleteProfileDialog profile={target} {...{ onDone, onClose }} />}
    </>
  );
}
