import * as z from "zod";
import { nameSchema, pageOf, pageQuerySchema, roleSchema } from "../common.ts";
import {
  apiKeySchema,
  auditEntrySchema,
  createdInvitationSchema,
  invitationPreviewSchema,
  invitationSchema,
  memberSchema,
  meSchema,
  newApiKeySchema,
  newInvitationSchema,
  organizationSchema,
  quotaReportSchema,
  signInOptionsSchema,
  tokenSchema,
} from "../identity.ts";
import { route } from "../route.ts";

const nameBody = z.strictObject({ name: nameSchema });
const tokenBody = z.strictObject({ token: tokenSchema });

export const identityRoutes = {
  health: route({
    method: "GET",
    path: "/health",
    summary: "Check that the server and its database answer",
    access: "public",
    response: z.object({ status: z.literal("ok"), version: z.string() }),
  }),
  signInOptions: route({
    method: "GET",
    path: "/sign-in-options",
    summary: "Say how one may sign in or sign up",
    access: "public",
    response: signInOptionsSchema,
  }),
  me: route({
    method: "GET",
    path: "/me",
    summary: "Describe the caller, with their organizations, roles and projects",
    access: "authenticated",
    response: meSchema,
  }),
  listOrganizations: route({
    method: "GET",
    path: "/organizations",
    summary: "List the caller's organizations",
    access: "authenticated",
    query: pageQuerySchema,
    response: pageOf(organizationSchema),
  }),
  createOrganization: route({
    method: "POST",
    path: "/organizations",
    summary: "Create an organization, with the signed-in person as its owner",
    access: "authenticated",
    body: nameBody,
    response: organizationSchema,
    status: 201,
  }),
  getOrganization: route({
    method: "GET",
    path: "/organizations/{organization}",
    summary: "Read an organization",
    access: "viewer",
    response: organizationSchema,
  }),
  renameOrganization: route({
    method: "PATCH",
    path: "/organizations/{organization}",
    summary: "Rename an organization",
    access: "admin",
    body: nameBody,
    response: organizationSchema,
  }),
  getQuotas: route({
    method: "GET",
    path: "/organizations/{organization}/quotas",
    summary: "Read an organization's quotas and usage",
    access: "viewer",
    response: quotaReportSchema,
  }),
  organizationAuditLog: route({
    method: "GET",
    path: "/organizations/{organization}/audit-log",
    summary: "List who changed what in an organization",
    access: "admin",
    query: pageQuerySchema,
    response: pageOf(auditEntrySchema),
  }),
  projectAuditLog: route({
    method: "GET",
    path: "/projects/{project}/audit-log",
    summary: "List who changed what in a project",
    access: "admin",
    query: pageQuerySchema,
    response: pageOf(auditEntrySchema),
  }),
};

export const memberRoutes = {
  list: route({
    method: "GET",
    path: "/organizations/{organization}/members",
    summary: "List members",
    access: "viewer",
    query: pageQuerySchema,
    response: pageOf(memberSchema),
  }),
  changeRole: route({
    method: "PATCH",
    path: "/organizations/{organization}/members/{member}",
    summary: "Change a member's role; only owners name or demote owners",
    access: "admin",
    body: z.strictObject({ role: roleSchema }),
    response: memberSchema,
  }),
  remove: route({
    method: "DELETE",
    path: "/organizations/{organization}/members/{member}",
    summary: "Remove a member and revoke their API keys",
    access: "admin",
  }),
  leave: route({
    method: "DELETE",
    path: "/organizations/{organization}/membership",
    summary: "Leave an organization",
    access: "viewer",
  }),
  listInvitations: route({
    method: "GET",
    path: "/organizations/{organization}/invitations",
    summary: "List open invitations",
    access: "admin",
    query: pageQuerySchema,
    response: pageOf(invitationSchema),
  }),
  invite: route({
    method: "POST",
    path: "/organizations/{organization}/invitations",
    summary: "Make a single-use invitation link, shown once",
    access: "admin",
    body: newInvitationSchema,
    response: createdInvitationSchema,
    status: 201,
  }),
  withdrawInvitation: route({
    method: "DELETE",
    path: "/organizations/{organization}/invitations/{invitation}",
    summary: "Withdraw an invitation",
    access: "admin",
  }),
  previewInvitation: route({
    method: "POST",
    path: "/invitations/preview",
    summary: "Say what an invitation link is for",
    access: "public",
    body: tokenBody,
    response: invitationPreviewSchema,
  }),
  acceptInvitation: route({
    method: "POST",
    path: "/invitations/accept",
    summary: "Join an organization as the signed-in person",
    access: "authenticated",
    body: tokenBody,
    response: organizationSchema,
  }),
};

export const apiKeyRoutes = {
  list: route({
    method: "GET",
    path: "/projects/{project}/api-keys",
    summary: "List API keys",
    access: "admin",
    query: pageQuerySchema,
    response: pageOf(apiKeySchema),
  }),
  create: route({
    method: "POST",
    path: "/projects/{project}/api-keys",
    summary: "Create an API key, shown once",
    access: "admin",
    body: newApiKeySchema,
    response: apiKeySchema.extend({ key: z.string() }),
    status: 201,
  }),
  get: route({
    method: "GET",
    path: "/projects/{project}/api-keys/{api_key}",
    summary: "Read an API key's details",
    access: "admin",
    response: apiKeySchema,
  }),
  revoke: route({
    method: "DELETE",
    path: "/projects/{project}/api-keys/{api_key}",
    summary: "Revoke an API key",
    access: "admin",
  }),
};
