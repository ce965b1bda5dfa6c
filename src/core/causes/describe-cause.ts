import { formatCount, shortened } from "../text.ts";
import type { Feature } from "./features.ts";
import type { Excerpt, Observation } from "./observation.ts";
import { wholePhrase } from "./phrases.ts";
import { splitTrait } from "./traits.ts";

interface Counts {
  broken: number;
  unbroken: number;
  /** Of the unbroken ones, those that have the feature too. */
  others: number;
  isSample: boolean;
}

const QUOTED_LENGTH = 100;
/** Enough to tell how far a phrase is shared. */
const ANSWERS_COMPARED = 50;

const quoted = (text: string): string => `“${shortened(text.replace(/\s+/g, " ").trim(), QUOTED_LENGTH)}”`;

/** `cases` are the broken ones that have the feature. */
export function describeCause(
  feature: Feature,
  cases: Observation[],
  { broken, unbroken, others, isSample }: Counts,
): string {
  const share = (part: number, whole: number): string =>
    `${part === 0 ? "none" : formatCount(part)} of the ${formatCount(whole)}`;
  const own =
    broken === 1
      ? "the case"
      : cases.length === broken
        ? `all ${formatCount(broken)} cases`
        : `${share(cases.length, broken)} cases`;
  const rest = unbroken > 0 ? `, and ${share(others, unbroken)} that did not` : "";
  return `${whatHappened(feature, cases)}: ${own} that broke${rest}${isSample ? ", in a sample" : ""}.`;
}

function whatHappened(feature: Feature, cases: Observation[]): string {
  const [kind, name] = splitTrait(feature);
  switch (kind) {
    case "lost_passage":
      return `${passageNamed(name, cases[0]?.before.excerpt)} is no longer retrieved`;
    case "gained_passage":
      return `${passageNamed(name, cases[0]?.now)} is newly retrieved`;
    case "lost_source":
      return `The source ${quoted(name)} is no longer retrieved`;
    case "gained_source":
      return `The source ${quoted(name)} is newly retrieved`;
    case "nothing_retrieved":
      return "No passage is retrieved any more";
    case "lost_tool":
      return `The tool ${name} is no longer called`;
    case "gained_tool":
      return `The tool ${name} is newly called`;
    case "argument": {
      const [tool, key] = JSON.parse(name);
      return `The tool ${tool} is called differently${key ? `, in its argument ${key}` : ""}`;
    }
    case "refusal":
      return `The answer is now a refusal, such as ${quoted(cases[0]?.now.text ?? "")}`;
    case "cut_off":
      return "The answer is now cut off";
    case "model": {
      const former = cases[0]?.before.traits?.map(splitTrait).find(([other]) => other === "model")?.[1];
      return `The model changed${former ? ` from ${former}` : ""} to ${name}`;
    }
    case "prompt":
      return "The system prompt changed";
    case "error":
      return `The call now fails with ${name}`;
    case "phrase": {
      const answers = cases.slice(0, ANSWERS_COMPARED).map(({ now }) => now.text);
      return `The answer now has the phrase ${quoted(wholePhrase(name, answers))}`;
    }
    case "tag":
      return `The case has the tag ${quoted(name)}`;
    default: {
      const [column, value] = JSON.parse(name);
      return `The column ${column} is ${quoted(value)}`;
    }
  }
}

/** A baseline file has only a passage's hash. */
function passageNamed(hash: string, excerpt: Excerpt | undefined): string {
  const text = excerpt?.passages[`passage:${hash}`];
  return text === undefined ? "The same passage" : `The passage ${quoted(text)}`;
}
