import * as z from "zod";
import { nameSchema, roleSchema, timestampSchema } from "./common.ts";

export const workspaceRequestSchema = z.strictObject({
  organization: nameSchema,
  project: nameSchema,
  role: roleSchema.default("admin"),
});
export type WorkspaceRequest = z.infer<typeof workspaceRequestSchema>;

export const workspaceSchema = z.object({ organization_id: z.string(), project_id: z.string(), key: z.string() });
export type Workspace = z.infer<typeof workspaceSchema>;

export const linkSchema = z.object({ url: z.string(), expires_at: timestampSchema }).meta({ id: "OneTimeLink" });
export type Link = z.infer<typeof linkSchema>;

export const keyRotationSchema = z.object({
  resealed: z.number(),
  remaining: z.number().describe("Still under an older key: call again"),
  unreadable: z.number().describe("Under a key that the server does not have"),
});
export type KeyRotation = z.infer<typeof keyRotationSchema>;
