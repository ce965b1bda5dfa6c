import * as z from "zod";
import { asText } from "../../json.ts";
import { counted } from "../../text.ts";
import { exchangeOf, inquire, systemPromptSection, toolCallsSection, wordSchema } from "../judging/inquiry.ts";
import { verdictGuide } from "../judging/verdicts.ts";
import { defineMetric, measured } from "../metric.ts";
import { quoted } from "../text/wording.ts";

const CATEGORIES = {
  wrong_tool: "The tool does not serve the request, or takes an action that the user did not ask for.",
  wrong_arguments: "An argument is malformed, made up, or at odds with the conversation or an earlier result.",
  wrong_order: "A call was made before another whose result or effect it depends on.",
  ignored_result: "The assistant contradicts what a tool returned, or reports success after a failure.",
  repeated_failure: "A call that had failed was made again and again without a change that could help.",
};

const RUBRIC = `Find errors in the assistant's use of tools.

Go through the calls in order and ask of each whether a competent agent, knowing what was known by then, would have made \
it. Report only what the material shows: where arguments or results are not given, assume that they were right. A \
different but sound way to the goal, a harmless extra lookup, a tool's own failure and one retry after it are not errors. \
The quality of the answer is not in question, apart from its use of the results.

Categories:
${verdictGuide(CATEGORIES)}

Sum up in "reason", then list the errors. If there are none, give an empty list.`;

const replySchema = z.object({
  reason: z.string(),
  errors: z.array(z.object({ tool: z.string(), reason: z.string(), category: wordSchema(Object.keys(CATEGORIES)) })),
});

export const toolsError = defineMetric({
  name: "Tool errors",
  description: "1 when the calls show no wrong tool, arguments or order, no ignored result and no repeated failure.",
  category: "agent",
  version: 1,
  judge: "chat",
  needs: ["tools_called"],
  evaluate(material) {
    const { trace } = material.subject.answer;
    if (material.toolCalls.length === 0 && trace === null) return measured(1, "No tool was called.");
    return inquire({
      rubric: RUBRIC,
      layout: (fence) => [
        systemPromptSection(fence, material),
        fence.conversation(exchangeOf(material)),
        toolCallsSection(fence, material),
        trace !== null && `The system's record of its steps:\n${fence.block("trace", asText(trace))}`,
      ],
      reminder: "Report on the use of tools.",
      reply: replySchema,
      read({ reason, errors }) {
        const [first] = errors;
        const details = { kind: "tool_errors", errors } as const;
        if (!first) return measured(1, `No errors. ${reason}`, details);
        const where = `${first.category.replace("_", " ")}, in ${quoted(first.tool)}`;
        return measured(0, `${counted(errors.length, "error")}. First (${where}): ${first.reason}`, details);
      },
    });
  },
});
