import type { Judge, JudgeFault, JudgeReply } from "../../contracts/judge.ts";
import type { JudgeCall } from "../../contracts/score.ts";
import { LIMITS } from "../../limits.ts";
import { errored, type Inquiry, type Unmeasurable } from "../metric.ts";
import { quoted } from "../text/wording.ts";
import { numberedInOrder } from "./bounds.ts";

export type Consultation<Reading> = { kind: "read"; reading: Reading | Unmeasurable; calls: JudgeCall[] } | Interrupted;

/** The judge's own fault, with the calls that were paid for before it. */
export type Interrupted = JudgeFault & { judge_calls?: JudgeCall[] };

export function tooLongToJudge(length: number): Unmeasurable | null {
  if (length <= LIMITS.judgedCharacters) return null;
  const reason = `The text for the judge has ${length} characters, and the limit is ${LIMITS.judgedCharacters}.`;
  return errored("too_much_to_judge", reason);
}

/** Asks, and asks once more, past the cache, if the reply cannot be read. */
export async function consult<Reading extends { kind: string }>(
  judge: Judge,
  inquiry: Inquiry<Reading>,
): Promise<Consultation<Reading>> {
  const tooLong = tooLongToJudge(inquiry.question.prompt.length);
  if (tooLong) return { kind: "read", reading: tooLong, calls: [] };

  const first = await judge.ask(inquiry.question);
  if (first.kind !== "replied") return first;
  const reading = readReply(inquiry, first);
  if (!isUnmeasurable(reading)) return { kind: "read", reading, calls: [first.call] };

  // A cap that suits the one word that a user's prompt asks for leaves no room for JSON with a reason.
  const { system, prompt, takesText, boundedSchema } = inquiry.question;
  const needsRoom = takesText && (first.finish === "length" || first.text.trim() === "");
  const stricter = { ...inquiry.question, ...(boundedSchema && { boundedSchema: numberedInOrder(boundedSchema) }) };
  const second = await judge.ask({ ...(needsRoom ? { system, prompt } : stricter), fresh: true });
  if (second.kind !== "replied") return { ...second, judge_calls: [first.call] };
  const again = readReply(inquiry, second);
  const last = isUnmeasurable(again) ? errored(again.code, `${again.reason} The judge was asked twice.`) : again;
  return { kind: "read", reading: last, calls: [first.call, second.call] };
}

export function readReply<Reading>(inquiry: Inquiry<Reading>, reply: JudgeReply): Reading | Unmeasurable {
  if (reply.finish === "length") {
    return errored(
      "judge_reply_cut_off",
      "The reply was cut off at the token limit. Raise the judge's max_output_tokens.",
    );
  }
  if (reply.finish === "refused") {
    return errored(
      "judge_refused",
      `The judge refused to evaluate this${reply.text ? `: ${quoted(reply.text)}` : "."}`,
    );
  }
  return inquiry.read(reply);
}

function isUnmeasurable(reading: { kind: string }): reading is Unmeasurable {
  return reading.kind === "errored";
}
