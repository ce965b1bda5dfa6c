import { existsSync } from "node:fs";
import * as z from "zod";
import { type DraftingRequest, draftingRequestSchema } from "../../core/contracts/drafting.ts";
import { expandEnvironment } from "../../core/credentials/environment.ts";
import { invalid } from "../../core/errors.ts";
import { isJsonObject } from "../../core/json.ts";
import type { Session } from "../connection/session.ts";
import { errorIn, readSourceFile, validateIn } from "../suite/source-file.ts";

type JudgeChoice = DraftingRequest["judge"];

const USUAL_SUITE = "suite.yaml";
const EXAMPLE = 'judge: { provider: openai, model: NAME, api_key: "${OPENAI_API_KEY}" }';

/** What `--judge` names, or else the judge of the suite in this folder. Only that key of a file is read. */
export async function namedJudge(option: string | undefined): Promise<JudgeChoice | undefined> {
  const path = option ?? USUAL_SUITE;
  if (option === undefined ? !existsSync(path) : !/\.(ya?ml|json)$/i.test(path)) return option;
  const file = await readSourceFile(path);
  const judge = isJsonObject(file.value) ? (file.value.judge ?? undefined) : undefined;
  if (judge === undefined) {
    if (option === undefined) return undefined;
    throw errorIn(file, { path: "", message: `It has no judge. Add one, such as ${EXAMPLE}.` });
  }
  const { suite, issues } = expandEnvironment({ judge }, process.env);
  if (issues.length > 0) throw errorIn(file, ...issues);
  return validateIn(file, "", z.object({ judge: draftingRequestSchema.shape.judge }), suite).judge;
}

export async function onlySavedJudge({ api, project }: Session): Promise<string> {
  const { items } = await api.get("/projects/{project}/judges", { params: { project } });
  const [only, ...others] = items;
  if (only && others.length === 0) return only.id;
  const fix = only
    ? `Choose one with --judge: ${items.map(({ name }) => `"${name}"`).join(", ")}.`
    : `Give --judge a suite file, or any YAML file, with a line such as ${EXAMPLE}.`;
  throw invalid("judge_required", `A judge writes the drafts. ${fix}`);
}
