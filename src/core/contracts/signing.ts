import * as z from "zod";
import { HMAC_ALGORITHMS, HMAC_ENCODINGS, JWT_ALGORITHMS, SECRET_ENCODINGS } from "./constants.ts";

const secret = z.string().default("").describe("It is returned empty, and left empty it keeps the stored value");
const headerName = z.string().trim().min(1).max(200);
const pattern = z.string().min(1).max(2000);
const awsName = z
  .string()
  .trim()
  .regex(/^[\w-]{1,128}$/, "Use letters, digits and hyphens.");

const hmacSchema = z.strictObject({
  type: z.literal("hmac"),
  secret,
  secret_encoding: z.enum(SECRET_ENCODINGS).default("text"),
  algorithm: z.enum(HMAC_ALGORITHMS).default("sha256"),
  payload: pattern.default("{body}").describe("What is signed, with {body}, {timestamp}, {method} and {path}"),
  encoding: z.enum(HMAC_ENCODINGS).default("hex"),
  header: headerName.default("X-Signature"),
  value: pattern.default("{signature}").describe("The header's value, with {signature} and {timestamp}"),
  timestamp_header: headerName.optional().describe("A header that carries {timestamp}, in Unix seconds"),
});
export type HmacSigning = z.output<typeof hmacSchema>;

const awsSchema = z.strictObject({
  type: z.literal("aws_sigv4"),
  access_key_id: awsName,
  secret_access_key: secret,
  session_token: z.string().optional().describe("For temporary credentials. It is kept as the secret key is"),
  region: awsName.optional().describe("Left out, it is read from an AWS host name"),
  service: awsName.optional().describe("Such as bedrock, execute-api or lambda. Left out, it is read likewise"),
});
export type AwsSigning = z.output<typeof awsSchema>;

const jwtSchema = z.strictObject({
  type: z.literal("jwt"),
  key: secret,
  algorithm: z.enum(JWT_ALGORITHMS).optional().describe("Left out, it follows from the key"),
  key_id: z.string().min(1).max(500).optional(),
  claims: z.record(z.string(), z.unknown()).default({}).describe("Beside iat and exp, which are set"),
  lifetime_seconds: z.int().min(10).max(86_400).default(300),
  header: headerName.default("Authorization"),
  value: pattern.default("Bearer {token}"),
});
export type JwtSigning = z.output<typeof jwtSchema>;

export const signingSchema = z
  .discriminatedUnion("type", [hmacSchema, awsSchema, jwtSchema])
  .meta({ id: "RequestSigning" });
export type Signing = z.output<typeof signingSchema>;
