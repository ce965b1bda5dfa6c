import { createRouter } from "@tanstack/react-router";
import { LoadingState } from "../components/ui/states.tsx";
import { accountRoutes } from "../features/account/routes.ts";
import { compareRoutes } from "../features/compare/routes.ts";
import { connectorsRoutes } from "../features/connectors/routes.ts";
import { datasetsRoutes } from "../features/datasets/routes.ts";
import { draftingRoutes } from "../features/drafting/routes.ts";
import { evaluatorsRoutes } from "../features/evaluators/routes.ts";
import { experimentsRoutes } from "../features/experiments/routes.ts";
import { homeRoutes } from "../features/home/routes.ts";
import { playgroundRoutes } from "../features/playground/routes.ts";
import { quickEvalRoutes } from "../features/quick-eval/routes.ts";
import { runsRoutes } from "../features/runs/routes.ts";
import { settingsRoutes } from "../features/settings/routes.ts";
import { tracesRoutes } from "../features/traces/routes.ts";
import { CrashedPage, MissingPage } from "./dead-ends.tsx";
import { projectRoute, rootRoute } from "./routes.tsx";
import { formatUrlState, parseUrlState } from "./url-state.ts";

const projectPages = projectRoute.addChildren([
  ...homeRoutes,
  ...runsRoutes,
  ...compareRoutes,
  ...tracesRoutes,
  ...experimentsRoutes,
  ...quickEvalRoutes,
  ...connectorsRoutes,
  ...playgroundRoutes,
  ...datasetsRoutes,
  ...draftingRoutes,
  ...evaluatorsRoutes,
  ...settingsRoutes,
]);

export const router = createRouter({
  routeTree: rootRoute.addChildren([...accountRoutes, projectPages]),
  parseSearch: parseUrlState,
  stringifySearch: formatUrlState,
  defaultPreload: "intent",
  defaultPendingComponent: LoadingState,
  defaultErrorComponent: CrashedPage,
  defaultNotFoundComponent: MissingPage,
  // Nothing that was typed or opened on one run's page may carry over to another's.
  defaultRemountDeps: ({ params }) => params,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
