import * as z from "zod";
import { idSchema, pageOf, pageQuerySchema } from "../common.ts";
import {
  COMPARISON_FORMATS,
  caseHistoryEntrySchema,
  comparedCaseQuerySchema,
  comparedCaseSchema,
  comparisonRefSchema,
  comparisonRequestSchema,
  comparisonSchema,
  evaluatorAgreementSchema,
  REPORT_CONTENT_TYPES,
  REPORT_FORMATS,
  suiteOverviewSchema,
} from "../comparison.ts";
import { ballotSchema, pairwiseRequestSchema, pairwiseSchema, voteSchema } from "../pairwise.ts";
import { route } from "../route.ts";
import { runSchema } from "../run.ts";

const countUpTo = (max: number, usual: number) => z.coerce.number<number>().int().min(1).max(max).default(usual);

export const comparisonsRoutes = {
  compare: route({
    method: "POST",
    path: "/projects/{project}/comparisons",
    summary: "Compare two runs, case by case. The same pair always gets the same id",
    access: "viewer",
    body: comparisonRequestSchema,
    response: comparisonSchema,
    status: 201,
  }),
  listComparisons: route({
    method: "GET",
    path: "/projects/{project}/comparisons",
    summary: "List the pairs that have been compared",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(comparisonRefSchema),
  }),
  getComparison: route({
    method: "GET",
    path: "/projects/{project}/comparisons/{comparison}",
    summary: "Read a comparison, with the reviews made since",
    access: "viewer",
    response: comparisonSchema,
  }),
  listComparedCases: route({
    method: "GET",
    path: "/projects/{project}/comparisons/{comparison}/cases",
    summary: "List a comparison's cases with both answers",
    access: "viewer",
    query: comparedCaseQuerySchema,
    response: pageOf(comparedCaseSchema).extend({ total: z.number() }),
  }),
  comparisonReport: route({
    method: "GET",
    path: "/projects/{project}/comparisons/{comparison}/report",
    summary: "Download a comparison",
    access: "viewer",
    query: z.object({ format: z.enum(COMPARISON_FORMATS).default("json") }),
    download: COMPARISON_FORMATS.map((format) => REPORT_CONTENT_TYPES[format]),
  }),
  pairwise: route({
    method: "GET",
    path: "/projects/{project}/comparisons/{comparison}/pairwise",
    summary: "Which side's answers the judge prefers, and which people do",
    access: "viewer",
    response: pairwiseSchema,
  }),
  judgePairwise: route({
    method: "POST",
    path: "/projects/{project}/comparisons/{comparison}/pairwise",
    summary: "Start a run in which a judge compares the two answers to each case, in both orders",
    access: "member",
    body: pairwiseRequestSchema,
    response: runSchema,
    status: 201,
  }),
  ballot: route({
    method: "GET",
    path: "/projects/{project}/comparisons/{comparison}/ballot",
    summary: "The next pair of answers for the caller to vote on, blind",
    access: "viewer",
    response: ballotSchema,
  }),
  vote: route({
    method: "PUT",
    path: "/projects/{project}/comparisons/{comparison}/votes",
    summary: "Vote on a ballot's pair. A second vote replaces the first",
    access: "member",
    body: voteSchema,
  }),
  runReport: route({
    method: "GET",
    path: "/projects/{project}/runs/{run}/report",
    summary: "Download a run as JSON, CSV, JUnit XML, Markdown or one HTML page",
    access: "viewer",
    query: z.object({ format: z.enum(REPORT_FORMATS).default("json") }),
    download: Object.values(REPORT_CONTENT_TYPES),
  }),
  caseHistory: route({
    method: "GET",
    path: "/projects/{project}/runs/{run}/case-history",
    summary: "How one case of this run fared in the suite's latest runs, newest first",
    access: "viewer",
    query: pageQuerySchema.extend({ case_id: z.string().min(1), limit: countUpTo(50, 20) }),
    response: pageOf(caseHistoryEntrySchema),
  }),
  overview: route({
    method: "GET",
    path: "/projects/{project}/overview",
    summary: "Each suite's latest verdicts, pass rates, latency and cost",
    access: "viewer",
    query: pageQuerySchema.extend({ limit: countUpTo(50, 50), runs: countUpTo(100, 30) }),
    response: pageOf(suiteOverviewSchema),
  }),
  agreement: route({
    method: "GET",
    path: "/projects/{project}/agreement",
    summary: "How each evaluator agrees with the reviews of its scores",
    access: "viewer",
    query: z.object({ evaluator: idSchema.optional(), run: idSchema.optional() }),
    response: pageOf(evaluatorAgreementSchema),
  }),
};
