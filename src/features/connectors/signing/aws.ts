import { AwsV4Signer } from "aws4fetch";
import type { AwsSigning } from "../../../core/contracts/signing.ts";
import { invalid } from "../../../core/errors.ts";
import type { Signer } from "./signer.ts";

/** Hosts that the library does not read, or whose service signs under another name than the host's. */
const HOSTS: [host: RegExp, service: string][] = [
  [/(?:^|\.)bedrock-agentcore\.([\w-]+)\.amazonaws\.com$/, "bedrock-agentcore"],
  [/(?:^|\.)bedrock(?:-agent)?-runtime(?:-fips)?\.([\w-]+)\.(?:vpce\.)?amazonaws\.com$/, "bedrock"],
  [/(?:^|\.)runtime(?:-fips)?\.sagemaker\.([\w-]+)\.(?:vpce\.)?amazonaws\.com$/, "sagemaker"],
];

export function awsSigner(signing: AwsSigning): Signer {
  const credentials = {
    accessKeyId: signing.access_key_id,
    secretAccessKey: signing.secret_access_key.trim(),
    sessionToken: signing.session_token?.trim(),
    cache: new Map<string, ArrayBuffer>(),
  };
  return async ({ method, url, headers, body }) => {
    const { hostname } = new URL(url);
    if (!(signing.region && signing.service) && !/\.(?:amazonaws\.com(?:\.cn)?|on\.aws)$/.test(hostname)) {
      throw invalid("invalid_signing", `${hostname} does not tell AWS's region and service. Give both under signing.`);
    }
    const [host, named] = HOSTS.find(([pattern]) => pattern.test(hostname)) ?? [];
    const place = { region: signing.region ?? host?.exec(hostname)?.[1], service: signing.service ?? named };
    // Gateways and the runtime may change the others on the way.
    const signed = [...headers].filter(([name]) => name.startsWith("x-amz"));
    const { headers: proof } = await new AwsV4Signer({
      ...credentials,
      ...place,
      method,
      url,
      headers: signed,
      body,
    }).sign();
    return [...proof];
  };
}
