import * as z from "zod";

/** An address that Plumbline will call. Whether it may is the outbound guard's decision. */
export const httpUrlSchema = z
  .string()
  .trim()
  .max(2000)
  .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), {
    message: "Give a whole address that starts with http:// or https://.",
    abort: true,
  })
  .refine((url) => !new URL(url).username && !new URL(url).password, "Leave the user name and password out of it.");
