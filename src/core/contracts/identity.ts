import * as z from "zod";
import { PASSWORD_LENGTH } from "../limits.ts";
import { jsonSchema, nameSchema, roleSchema, timestampSchema } from "./common.ts";
import { etagSchema } from "./record.ts";
import { KEY_ROLES } from "./roles.ts";

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("This is not an email address."));
export const tokenSchema = z.string().trim().min(1).max(200);
export const newPasswordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `Use at least ${PASSWORD_LENGTH.min} characters.`)
  .max(PASSWORD_LENGTH.max, `Use at most ${PASSWORD_LENGTH.max} characters.`);

const namedSchema = z.object({ id: z.string(), name: z.string() });
const userSchema = namedSchema.extend({ email: z.string() }).meta({ id: "User" });

export const signInOptionsSchema = z
  .object({
    /** Nobody has an account yet: the way in is the link that the server printed. */
    needs_setup: z.boolean(),
    open_signup: z.boolean(),
    password_reset_by_mail: z.boolean(),
    /** OpenID Connect providers. */
    providers: z.array(namedSchema),
  })
  .meta({ id: "SignInOptions" });
export type SignInOptions = z.infer<typeof signInOptionsSchema>;

export const organizationSchema = namedSchema
  .extend({ role: roleSchema.describe("The caller's role in it"), created_at: timestampSchema, etag: etagSchema })
  .meta({ id: "Organization" });
export type Organization = z.infer<typeof organizationSchema>;

export const meSchema = z
  .object({
    user: userSchema.extend({ has_password: z.boolean() }).nullable(),
    api_key: namedSchema.nullable(),
    organizations: z.array(organizationSchema.extend({ projects: z.array(namedSchema) })),
  })
  .meta({ id: "Me" });
export type Me = z.infer<typeof meSchema>;

export const memberSchema = z
  .object({ id: z.string(), user: userSchema, role: roleSchema, created_at: timestampSchema, etag: etagSchema })
  .meta({ id: "Member" });
export type Member = z.infer<typeof memberSchema>;

export const newInvitationSchema = z.strictObject({ email: emailSchema, role: roleSchema.default("member") });
export type NewInvitation = z.infer<typeof newInvitationSchema>;

export const invitationSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    role: roleSchema,
    created_at: timestampSchema,
    expires_at: timestampSchema,
  })
  .meta({ id: "Invitation" });
export type Invitation = z.infer<typeof invitationSchema>;

export const createdInvitationSchema = invitationSchema.extend({ token: z.string(), url: z.string() });
export type CreatedInvitation = z.infer<typeof createdInvitationSchema>;

export const invitationPreviewSchema = z.object({
  organization: namedSchema,
  email: z.string(),
  role: roleSchema,
  expires_at: timestampSchema,
});
export type InvitationPreview = z.infer<typeof invitationPreviewSchema>;

const keyRoleSchema = z.enum(KEY_ROLES).describe("A key with the role ingest sends traces and does nothing else");

export const newApiKeySchema = z.strictObject({
  name: nameSchema,
  role: keyRoleSchema.default("member"),
  expires_at: z.iso.datetime({ offset: true }).nullable().optional(),
});
export type NewApiKey = z.infer<typeof newApiKeySchema>;

export const apiKeySchema = namedSchema
  .extend({
    role: keyRoleSchema,
    hint: z.string().describe("The key's last four characters"),
    created_by: z.string().nullable().describe("The maker's name; null for the operator"),
    created_at: timestampSchema,
    expires_at: timestampSchema.nullable(),
    revoked_at: timestampSchema.nullable(),
    last_used_at: timestampSchema.nullable().describe("To the hour"),
  })
  .meta({ id: "ApiKey" });
export type ApiKey = z.infer<typeof apiKeySchema>;

export const auditEntrySchema = z
  .object({
    id: z.string(),
    project_id: z.string().nullable(),
    actor: namedSchema.extend({ type: z.string() }),
    action: z.string(),
    target: z.object({ id: z.string(), name: z.string().nullable() }),
    details: z.record(z.string(), jsonSchema),
    created_at: timestampSchema,
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.infer<typeof auditEntrySchema>;

const amountSchema = z.number().int().min(0);

export const quotasSchema = z.strictObject({
  open_calls: amountSchema.min(1),
  calls_per_day: amountSchema,
  stored_bytes: amountSchema,
  requests_per_minute: amountSchema.min(1).describe("For each person or API key"),
});
export type Quotas = z.infer<typeof quotasSchema>;

export const quotaReportSchema = z
  .object({
    limits: quotasSchema,
    usage: z.object({ open_calls: z.number(), calls_today: z.number(), stored_bytes: z.number() }),
  })
  .meta({ id: "QuotaReport" });
export type QuotaReport = z.infer<typeof quotaReportSchema>;
