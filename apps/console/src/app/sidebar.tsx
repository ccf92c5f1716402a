import { allFailed } from "@respool/contracts";
import { Link, useLocation, useNavigate } from "@tanstack/react-router";
import { type ReactElement, type ReactNode, use, useId, useState } from "react";
import { ACCESS_SCREEN, WorkspaceContext } from "../api/workspace.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/figures.ts";
import { SelectField } from "../ui/select-field.tsx";
import { ZoneSwitch } from "../ui/time.tsx";
import { Brand } from "./brand.tsx";
import { useUsableWorkspaces } from "./queries.ts";
import styles from "./sidebar.module.css";
import { SignOut } from "./sign-out.tsx";

const SCREENS = [
  { segment: "overview", label: "Overview" },
  { segment: "queues", label: "Queues" },
  { segment: "failed", label: "Failed messages" },
  { segment: "replay", label: "Replay" },
  { segment: "stats", label: "Stats" },
  { segment: "clients", label: "Clients" },
  { segment: "logs", label: "Logs" },
  { segment: "access", label: ACCESS_SCREEN },
  { segment: "settings", label: "Settings" },
] as const;

function WorkspaceSwitcher({ name }: { name: string }): ReactElement {
  const names = new Set([...(useUsableWorkspaces("time").data ?? []).map((one) => one.name), name]);
  const navigate = useNavigate();
  const segment = useLocation({ select: ({ pathname }) => pathname.split("/")[3] });
  const screen = SCREENS.find((one) => one.segment === segment)?.segment ?? "overview";
  return (
    <div className={styles.switcher}>
      <SelectField
        label="Workspace"
        isLabelHidden
        options={[...names].map((value) => ({ value, label: value }))}
        value={name}
        onChange={(workspace) => navigate({ to: `/w/$workspace/${screen}`, params: { workspace } })}
      />
    </div>
  );
}

export function Sidebar({ name, skipLink }: { name: string; skipLink: ReactNode }): ReactElement {
  const stats = use(WorkspaceContext)?.stats;
  const failed = stats ? allFailed(stats) : 0;
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const menuId = useId();
  const badge = failed > 0 && <b className={styles.badge}>{formatCount(failed)}</b>;
  return (
    <header className={styles.sidebar}>
      {skipLink}
      <Brand />
      <WorkspaceSwitcher name={name} />
      <Button
        className={styles.menuButton}
        aria-label="Menu"
        aria-expanded={isMenuOpen}
        aria-controls={menuId}
        onPress={() => setIsMenuOpen(!isMenuOpen)}
      >
        Menu <span aria-hidden>{badge}</span>
      </Button>
      <div id={menuId} className={styles.menu} data-open={isMenuOpen || undefined}>
        <nav aria-label="Screens">
          {SCREENS.map(({ segment, label }) => (
            <Link
              key={segment}
              to={`/w/$workspace/${segment}`}
              params={{ workspace: name }}
              onClick={() => setIsMenuOpen(false)}
            >
              {label} {segment === "failed" && badge}
            </Link>
          ))}
        </nav>
        <div className={styles.foot}>
          <a className={styles.reference} href="api/docs">
            API reference
          </a>
          <ZoneSwitch />
          <SignOut />
        </div>
      </div>
    </header>
  );
}
