import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
} from "@tanstack/react-router";
import { readApiAhead } from "../api/use-api.ts";
import { accessRoute } from "../features/access/route.ts";
import { clientsRoute } from "../features/clients/route.ts";
import { FailedScreen } from "../features/failed/failed-screen.tsx";
import { beginFirstReadings } from "../features/failed/first-readings.ts";
import { logsRoute } from "../features/logs/route.ts";
import { overviewRoute } from "../features/overview/route.ts";
import { queueRoute, queuesRoute } from "../features/queues/route.ts";
import { replayRoute, trimRoute } from "../features/replay/route.ts";
import { settingsRoute } from "../features/settings/route.ts";
import { statsRoute } from "../features/stats/route.ts";
import { LoadingState } from "../ui/states.tsx";
import { BrokenScreen, MissingScreen } from "./dead-ends.tsx";
import { Home } from "./home.tsx";
import { parseSearch, stringifySearch, textsNamed } from "./search-text.ts";
import { SessionGate } from "./session-gate.tsx";
import { Shell } from "./shell.tsx";

const root = createRootRoute();

const setup = createRoute({
  getParentRoute: () => root,
  path: "setup",
  component: lazyRouteComponent(() => import("./setup-page.tsx"), "SetupPage"),
});

const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SessionGate });
const home = createRoute({ getParentRoute: () => signedIn, path: "/", component: Home });
const workspace = createRoute({
  getParentRoute: () => signedIn,
  path: "w/$workspace",
  component: Shell,
  onEnter: ({ params }) =>
    void readApiAhead("GET /workspaces/{workspace}", { params: { workspace: params.workspace } }),
});

const workspaceHome = createRoute({
  getParentRoute: () => workspace,
  path: "/",
  beforeLoad: ({ params }) => {
    throw redirect({ to: "/w/$workspace/overview", params, replace: true });
  },
});

const failed = createRoute({
  getParentRoute: () => workspace,
  path: "failed",
  validateSearch: textsNamed(
    "view",
    "queue",
    "cause",
    "value",
    "q",
    "from",
    "before",
    "cursor",
    "message",
    "tab",
  ),
  // An alert leads here, often on a phone. Loaded on demand, its twenty files would cost four more round trips.
  component: FailedScreen,
  onEnter: beginFirstReadings,
});

const queues = createRoute({ getParentRoute: () => workspace, path: "queues", ...queuesRoute });

// Failed messages links to the tabs "output" and "settings".
const queue = createRoute({ getParentRoute: () => workspace, path: "queues/$name", ...queueRoute });

const overview = createRoute({ getParentRoute: () => workspace, path: "overview", ...overviewRoute });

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
