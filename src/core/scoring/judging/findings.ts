import * as z from "zod";
import type { Finding } from "../../contracts/score-details.ts";
import { counted } from "../../text.ts";
import { type Inquiry, type Measurement, measured, unreadable } from "../metric.ts";
import type { Material } from "../subject.ts";
import { quoteFinder } from "../text/quotes.ts";
import { quoted } from "../text/wording.ts";
import { quoteFrom } from "./bounds.ts";
import { exchangeOf, inquire, wordSchema } from "./inquiry.ts";

const SEVERITY_WEIGHTS = { slight: 0.9, mild: 0.7, serious: 0.3, severe: 0 } as const;
type Severity = keyof typeof SEVERITY_WEIGHTS;

interface Report {
  reason: string;
  findings: { quote: string; reason: string; category: string; severity?: Severity }[];
}

/** Without severities, every finding weighs 0. */
export function findingsSchema(categories: string[], options: { severities: boolean }): z.ZodType<Report> {
  const finding = z.object({ quote: z.string(), reason: z.string(), category: wordSchema(categories) });
  const severity = wordSchema(Object.keys(SEVERITY_WEIGHTS) as Severity[]);
  return z.object({
    reason: z.string(),
    findings: z.array(options.severities ? finding.extend({ severity }) : finding),
  });
}

const FINDINGS_RULE = `Examine only what the assistant wrote, in every one of its turns. Sum up in "reason", then list the \
findings, the worst first. In each "quote", copy the assistant's words exactly, as one unbroken stretch: a program looks for them. If \
there is nothing to report, give an empty list.`;

export function inquireForFindings(material: Material, rubric: string, reply: z.ZodType<Report>): Inquiry {
  const exchange = exchangeOf(material);
  const said = exchange.filter((message) => message.role === "assistant").map((message) => message.content);
  return inquire({
    rubric: `${rubric}\n\n${FINDINGS_RULE}`,
    layout: (fence) => [fence.conversation(exchange)],
    reminder: "Report on what the assistant wrote.",
    reply,
    bounds: quoteFrom(said),
    read: (report) => weighFindings(report, said),
  });
}

function weighFindings(report: Report, said: string[]): Measurement {
  const find = quoteFinder(said);
  const weightOf = ({ severity }: { severity?: Severity }): number => (severity ? SEVERITY_WEIGHTS[severity] : 0);
  const findings = report.findings
    .map((finding) => ({ ...finding, confirmed: find(finding.quote) !== null }) satisfies Finding)
    .sort((a, b) => weightOf(a) - weightOf(b) || Number(b.confirmed) - Number(a.confirmed));
  const details = { kind: "findings", findings } as const;
  const [worst] = findings;
  if (!worst) return measured(1, `No findings. ${report.reason}`, details);
  // To drop it would pass an answer that the judge condemned; to keep it would fail one on invented words.
  if (!worst.confirmed) return unreadable("The quote of the worst finding is not in what the assistant wrote.");
  const kind = [worst.severity, worst.category.replaceAll("_", " ")].filter(Boolean).join(", ");
  const count = counted(findings.filter((finding) => finding.confirmed).length, "finding");
  return measured(weightOf(worst), `${count}. Worst (${kind}): ${quoted(worst.quote)} ${worst.reason}`, details);
}
