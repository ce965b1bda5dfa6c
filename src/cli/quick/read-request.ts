import { text } from "node:stream/consumers";
import { invalid } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { importForQuickEval, type QuickRequest } from "../../core/quick/request.ts";
import { readText } from "../files.ts";
import { note, oneLine, warn } from "../terminal.ts";
import type { QuickOptions } from "./options.ts";

export async function readRequest(file: string, { request, questionAt }: QuickOptions): Promise<QuickRequest> {
  const isAddress = /^(?:http|ws)s?:\/\//i.test(file);
  const written = isAddress
    ? file
    : file === "-"
      ? await text(process.stdin)
      : await readText(file, LIMITS.importBytes);
  const { choices, warnings } = importForQuickEval(written, request);
  for (const warning of warnings) warn(warning);
  const chosen = questionAt ? choices.find(({ place }) => [place, pathOf(place)].includes(questionAt)) : choices[0];
  const places = choices.map(({ place }) => JSON.stringify(place)).join(", ");
  if (!chosen) throw invalid("question_not_found", `--question-at ${questionAt}: the question can be at ${places}.`);
  if (!chosen.unknown) note(`Question at: ${oneLine(chosen.place)}`);
  if (!questionAt && !chosen.isLikely && choices.length > 1) {
    warn(`That is a guess. --question-at takes one of ${places}.`);
  }
  return chosen;
}

function pathOf(place: string): string {
  return place.replace(/^(?:body|query|form) /, "");
}
