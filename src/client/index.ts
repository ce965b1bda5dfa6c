// What the package exports as `plumbline/client`.
export type { Problem } from "../core/contracts/common.ts";
export type { Result } from "../core/contracts/result.ts";
export type { Run } from "../core/contracts/run.ts";
export type { SuiteInput } from "../core/contracts/suite.ts";
export type { Verdict } from "../core/contracts/verdict.ts";
export { ApiError, type Client, type ClientOptions, createClient, type ReplyOf, type RequestOf } from "./client.ts";
