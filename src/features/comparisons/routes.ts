import { comparisonsRoutes as routes } from "../../core/contracts/routes/comparisons.ts";
import { database } from "../../platform/db/database.ts";
import { type Endpoint, implement } from "../../platform/http/endpoint.ts";
import { listAgreement } from "./agreement.ts";
import { caseHistory } from "./case-history.ts";
import { compareRuns, measureComparison, openComparison } from "./compare-runs.ts";
import { listComparedCases } from "./compared-cases.ts";
import { downloadComparison, downloadRunReport } from "./download-reports.ts";
import { overview } from "./overview.ts";
import { castVote, nextBallot } from "./pairwise/ballots.ts";
import { judgePairs, readPairwise } from "./pairwise/judge-pairs.ts";
import { pageComparisons } from "./queries.ts";

export const comparisonsEndpoints: Endpoint[] = [
  implement(routes.compare, ({ env, scope, body }) => compareRuns(env, scope, body.base, body.candidate)),
  implement(routes.listComparisons, ({ env, scope, query }) => pageComparisons(database(env), scope, query)),
  implement(routes.getComparison, async ({ env, scope, params }) =>
    measureComparison(env, scope, await openComparison(env, scope, params.comparison)),
  ),
  implement(routes.listComparedCases, async ({ env, scope, params, query }) =>
    listComparedCases(env, scope, await openComparison(env, scope, params.comparison), query),
  ),
  implement(routes.comparisonReport, ({ env, scope, params, query }) =>
    downloadComparison(env, scope, params.comparison, query.format),
  ),
  implement(routes.pairwise, async ({ env, scope, params }) =>
    readPairwise(env, scope, await openComparison(env, scope, params.comparison)),
  ),
  implement(routes.judgePairwise, async ({ env, scope, actor, params, body }) =>
    judgePairs(env, actor, await openComparison(env, scope, params.comparison), body),
  ),
  implement(routes.ballot, async ({ env, scope, actor, params }) =>
    nextBallot(env, scope, actor, await openComparison(env, scope, params.comparison)),
  ),
  implement(routes.vote, async ({ env, scope, actor, params, body }) =>
    castVote(env, scope, actor, await openComparison(env, scope, params.comparison), body),
  ),
  implement(routes.runReport, ({ env, scope, params, query }) =>
    downloadRunReport(env, scope, params.run, query.format),
  ),
  implement(routes.caseHistory, ({ env, scope, params, query }) => caseHistory(env, scope, params.run, query)),
  implement(routes.overview, ({ env, scope, query }) => overview(env, scope, query)),
  implement(routes.agreement, ({ env, scope, query }) => listAgreement(env, scope, query)),
];
