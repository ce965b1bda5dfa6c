import type { Case, ExpectedField } from "../contracts/case.ts";
import { jsonOfPython } from "../datasets/cells/python-literal.ts";
import { parseExact, toJson } from "../exact-json.ts";
import type { Json } from "../json.ts";
import { withoutMarkdown } from "./text/markdown.ts";

/** Two or more values between square brackets. */
const LIST_IN_TEXT = /\[[^[\],]+,[^[\]]+\]/g;

/**
 * What an expected output allows: for each turn that it speaks of, the answers of which any one is right. A list is
 * stored as its JSON text, and read only here, so that no case's id or hash depends on it.
 */
export function expectedAnswers(expected: string, turns = 1): string[][] {
  const list = listIn(expected);
  const perTurn = turns > 1 && list?.length === turns ? list.map((item) => textsOf([item].flat())) : [];
  if (perTurn.length > 0 && perTurn.every((texts) => texts !== null) && perTurn.flat().length > 0) return perTurn;
  const texts = list && textsOf(list);
  return [texts?.length ? texts : [expected].filter((text) => text.trim() !== "")];
}

/** For each turn that a case speaks of, the answers of which any one is right. `answers` are those that were given. */
export function allowedAnswers(scored: Case, answers: string[], turnCount: number | undefined): string[][] {
  const allowedBy = (expected: string, answer = "", turns = 1): string[][] =>
    answersWithList(answer, expected) ? [[expected]] : expectedAnswers(expected, turns);
  const ofCase = allowedBy(scored.expected_output ?? "", answers.at(-1), turnCount);
  const turns = scored.turn_expectations ?? [];
  if (!turns.some((own) => own.expected_output)) return ofCase;
  // Both lists end with the last turn.
  return turns.map(({ expected_output: own }, index) => {
    const fromEnd = index - turns.length;
    return (own ? allowedBy(own, answers.at(fromEnd))[0] : ofCase.at(fromEnd)) ?? [];
  });
}

/** Whether the answer gives a list itself. The expected list is then what it must be, and no choice of answers. */
function answersWithList(answer: string, expected: string): boolean {
  const wanted = answer.includes("[") && listIn(expected);
  if (!wanted || wanted.flat().some((item) => typeof item === "string" && listIn(item))) return false;
  if (listIn(withoutMarkdown(answer))) return true;
  const items = new Set(wanted.flat().map(String));
  // A list that shares nothing with the expected one is something else, such as the citations [1, 2].
  return (answer.match(LIST_IN_TEXT) ?? []).some((text) => listIn(text)?.some((item) => items.has(String(item))));
}

/** Numbers stay as they are written. pandas saves a list as Python prints it. */
function listIn(text: string): Json[] | null {
  const trimmed = text.trim();
  if (!trimmed.startsWith("[") || !trimmed.endsWith("]")) return null;
  try {
    return toJson(parseExact(jsonOfPython(trimmed)), () => true) as Json[];
  } catch {
    return null;
  }
}

/** `null` for a list of lists or objects, which is data. */
function textsOf(items: Json[]): string[] | null {
  const given = items.filter((item) => item !== null);
  if (given.some((item) => typeof item === "object")) return null;
  return given.map(String).filter((text) => text.trim() !== "");
}

/** On a turn, or as a whole. */
export function hasExpected(item: Pick<Case, ExpectedField | "turn_expectations">, field: ExpectedField): boolean {
  return [item, ...(item.turn_expectations ?? [])].some((each) => {
    const value = each[field];
    return typeof value === "string" ? value.trim() !== "" : value !== undefined;
  });
}
