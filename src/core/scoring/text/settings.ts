import * as z from "zod";

/** It has no default, which would change the fingerprints in baselines. */
export const literalSchema = z.boolean().optional().meta({
  title: "Literal",
  description:
    "Take the text exactly as written. Off, Markdown and the style of quotes, dashes and spaces do not count.",
});

export const caseSensitiveSchema = z
  .boolean()
  .default(true)
  .meta({ title: "Match case", description: "Off, Yes equals yes." });
