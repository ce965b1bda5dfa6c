import * as z from "zod";
import { idSchema, pageOf, pageQuerySchema, timestampSchema } from "../common.ts";
import { emailSchema, quotaReportSchema, quotasSchema } from "../identity.ts";
import { keyRotationSchema, linkSchema, workspaceRequestSchema, workspaceSchema } from "../operator.ts";
import { route } from "../route.ts";

export const operatorRoutes = {
  openWorkspace: route({
    method: "POST",
    path: "/operator/workspaces",
    summary: "Get or create a project of the operator's own, with an API key",
    access: "operator",
    body: workspaceRequestSchema,
    response: workspaceSchema,
  }),
  createSetupLink: route({
    method: "POST",
    path: "/operator/setup-links",
    summary: "Make the link that sets up the first owner; 409 once there is one",
    access: "operator",
    response: linkSchema,
    status: 201,
  }),
  createSignInLink: route({
    method: "POST",
    path: "/operator/sign-in-links",
    summary: "Make a link that signs the first owner in and opens a workspace's project",
    access: "operator",
    body: z.strictObject({ project: idSchema }),
    response: linkSchema,
    status: 201,
  }),
  createPasswordReset: route({
    method: "POST",
    path: "/operator/password-resets",
    summary: "Make a link with which a person sets a new password",
    access: "operator",
    body: z.strictObject({ email: emailSchema }),
    response: linkSchema,
    status: 201,
  }),
  listOrganizations: route({
    method: "GET",
    path: "/operator/organizations",
    summary: "List every organization",
    access: "operator",
    query: pageQuerySchema,
    response: pageOf(z.object({ id: z.string(), name: z.string(), created_at: timestampSchema })),
  }),
  getQuotas: route({
    method: "GET",
    path: "/operator/organizations/{organization}/quotas",
    summary: "Read an organization's quotas and usage",
    access: "operator",
    response: quotaReportSchema,
  }),
  setQuotas: route({
    method: "PATCH",
    path: "/operator/organizations/{organization}/quotas",
    summary: "Set some of an organization's quotas",
    access: "operator",
    body: quotasSchema.partial(),
    response: quotaReportSchema,
  }),
  rotateMasterKey: route({
    method: "POST",
    path: "/operator/key-rotations",
    summary: "Encrypt stored secrets again with the current master key",
    access: "operator",
    response: keyRotationSchema,
  }),
};
