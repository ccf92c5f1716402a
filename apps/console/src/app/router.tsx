import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
} from "@tanstack/react-router";
import { accessRoute } from "../features/access/route.ts";
import { clientsRoute } from "../features/clients/route.ts";
import { failedRoute } from "../features/failed/route.ts";
import { logsRoute } from "../features/logs/route.ts";
import { overviewRoute } from "../features/overview/route.ts";
import { queueRoute, queuesRoute } from "../features/queues/route.ts";
import { replayRoute, trimRoute } from "../features/replay/route.ts";
import { settingsRoute } from "../features/settings/route.ts";
import { statsRoute } from "../features/stats/route.ts";
import { prefetch } from "../shared/route.ts";
import { LoadingState } from "../ui/states.tsx";
import { BrokenScreen, MissingScreen } from "./dead-ends.tsx";
import { Home } from "./home.tsx";
import { workspaceQuery } from "./queries.ts";
import { Shell } from "./shell.tsx";
import { SignInGate } from "./sign-in-gate.tsx";

// The router's own parser reads values as JSON, which would round a search for 9007199254740993.
function parseSearch(search: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(search));
}

function stringifySearch(search: Record<string, unknown>): string {
  const pairs = Object.entries(search).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

const root = createRootRoute();

const setup = createRoute({
  getParentRoute: () => root,
  path: "setup",
  component: lazyRouteComponent(() => import("./setup-page.tsx"), "SetupPage"),
});

const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SignInGate });
const home = createRoute({ getParentRoute: () => signedIn, path: "/", component: Home });
const workspace = createRoute({
  getParentRoute: () => signedIn,
  path: "w/$workspace",
  component: Shell,
  loader: ({ params }) => void prefetch(workspaceQuery(params.workspace)),
});

const workspaceHome = createRoute({
  getParentRoute: () => workspace,
  path: "/",
  beforeLoad: ({ params }) => {
    throw redirect({ to: "/w/$workspace/overview", params, replace: true });
  },
});

const overview = createRoute({ getParentRoute: () => workspace, path: "overview", ...overviewRoute });
const failed = createRoute({ getParentRoute: () => workspace, path: "failed", ...failedRoute });
const queues = createRoute({ getParentRoute: () => workspace, path: "queues", ...queuesRoute });
const queue = createRoute({ getParentRoute: () => workspace, path: "queues/$name", ...queueRoute });
const replay = createRoute({ getParentRoute: () => workspace, path: "replay", ...replayRoute });
const trim = createRoute({ getParentRoute: () => workspace, path: "replay/trim", ...trimRoute });
const stats = createRoute({ getParentRoute: () => workspace, path: "stats", ...statsRoute });
const clients = createRoute({ getParentRoute: () => workspace, path: "clients", ...clientsRoute });
const logs = createRoute({ getParentRoute: () => workspace, path: "logs", ...logsRoute });
const access = createRoute({ getParentRoute: () => workspace, path: "access", ...accessRoute });
const settings = createRoute({ getParentRoute: () => workspace, path: "settings", ...settingsRoute });

export const router = createRouter({
  routeTree: root.addChildren([
    setup,
    signedIn.addChildren([
      home,
      workspace.addChildren([
        workspaceHome,
        overview,
        failed,
        queues,
        queue,
        replay,
        trim,
        stats,
        clients,
        logs,
        access,
        settings,
      ]),
    ]),
  ]),
  basepath: new URL(document.baseURI).pathname,
  parseSearch,
  stringifySearch,
  defaultPreload: "intent",
  defaultPendingComponent: () => <LoadingState what="the screen" />,
  defaultErrorComponent: BrokenScreen,
  defaultNotFoundComponent: MissingScreen,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
