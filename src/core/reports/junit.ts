import type { Result } from "../contracts/result.ts";
import type { Run } from "../contracts/run.ts";
import { asText } from "../json.ts";
import { shortened } from "../text.ts";
import { reportedVerdict } from "../verdict/reported-verdict.ts";
import { faultLines } from "./notable-results.ts";
import type { RunSource } from "./source.ts";

const MESSAGE_LENGTH = 500;
/** XML 1.0 cannot hold these even as references. */
const FORBIDDEN = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

/** One test for each result. The verdict is a test of its own only where the results would hide that it is no pass. */
export async function* runJunit({ run, results }: RunSource): AsyncGenerator<string> {
  const verdict = reportedVerdict(run);
  const { passed, failed, errored, unscored } = run.counts;
  const hidden = verdict.exit_code !== 0 && (failed + errored === 0 || run.status !== "completed");
  const problem = hidden && (verdict.exit_code === 1 ? "failure" : "error");
  const totals = {
    name: run.suite.name,
    tests: passed + failed + errored + unscored + Number(hidden),
    failures: failed + Number(problem === "failure"),
    errors: errored + Number(problem === "error"),
    time: run.finished_at ? (Date.parse(run.finished_at) - Date.parse(run.created_at)) / 1000 : 0,
  };
  const properties = [
    ["run", run.id],
    ["verdict", verdict.outcome],
    ["reasons", verdict.reasons.join(" ")],
    ...(verdict.checks ? [["checks", verdict.checks.summary] as const] : []),
    ...Object.entries(run.labels).map(([name, value]) => [`label.${name}`, value] as const),
  ] as const;
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes(totals)}>\n`;
  yield `  <testsuite${attributes({ ...totals, skipped: unscored, timestamp: run.created_at.slice(0, 19) })}>\n`;
  yield `    <properties>\n${properties.map(([name, value]) => `      <property${attributes({ name, value })}/>\n`).join("")}    </properties>\n`;
  if (problem) {
    const detail = `<${problem}${attributes({ type: verdict.outcome, message: verdict.reasons.join(" ") })}/>`;
    yield `    <testcase${attributes({ classname: run.suite.name, name: "Verdict", time: 0 })}>${detail}</testcase>\n`;
  }
  for await (const result of results()) yield testCase(run, result);
  yield "  </testsuite>\n</testsuites>\n";
}

function testCase(run: Run, result: Result): string {
  const name = run.repeats > 1 ? `${result.case_id} (repeat ${result.repeat})` : result.case_id;
  const opening = `    <testcase${attributes({ classname: run.suite.name, name, time: Math.round(result.latency_ms ?? 0) / 1000 })}>`;
  const answer = result.actual_output === null ? "" : `<system-out>${text(result.actual_output)}</system-out>`;
  return `${opening}${outcomeOf(result)}${answer}</testcase>\n`;
}

function outcomeOf(result: Result): string {
  if (result.status === "passed") return "";
  if (result.status === "unscored") return '<skipped message="No evaluator had what it needs."/>';
  const tag = result.status === "failed" ? "failure" : "error";
  const faults = faultLines(result);
  const message = shortened(faults.join("; "), MESSAGE_LENGTH);
  const detail = [...faults, `Input: ${asText(result.input)}`];
  if (result.expected_output !== null) detail.push(`Expected: ${result.expected_output}`);
  if (result.actual_output !== null) detail.push(`Answer: ${result.actual_output}`);
  return `<${tag}${attributes({ type: result.error?.code ?? result.status, message })}>${text(detail.join("\n"))}</${tag}>`;
}

function attributes(values: Record<string, string | number>): string {
  // A parser would turn a bare line break or tab in an attribute into a space.
  const quoted = (value: string): string => text(value).replace(/[\n\t]/g, (space) => `&#${space.charCodeAt(0)};`);
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${quoted(String(value))}"`)
    .join("");
}

function text(value: string): string {
  return value
    .replace(FORBIDDEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/[&<>"\r]/g, (character) => ENTITIES[character] ?? character);
}
