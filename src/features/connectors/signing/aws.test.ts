import { expect, onTestFinished, test, vi } from "vitest";
import { awsSigner } from "./aws.ts";

const KEYS = { access_key_id: "AKIDEXAMPLE", secret_access_key: "wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY" };

async function authorization(signing, method, url, body = "") {
  vi.setSystemTime("2015-08-30T12:36:00Z");
  onTestFinished(() => vi.useRealTimers());
  const request = { method, url, headers: new Headers(), body: new TextEncoder().encode(body) };
  return new Headers(await awsSigner({ ...KEYS, ...signing })(request)).get("authorization");
}

// The signature is botocore's for the same request.
test("a Bedrock address gives its own region and service, and its path is encoded twice", async () => {
  const url = "https://bedrock-runtime.eu-west-1.amazonaws.com/model/acme.chat-v1%3A0/converse?b=2&a=x%20y";
  expect(await authorization({}, "POST", url, '{"q":"Grüße"}')).toBe(
    "AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/eu-west-1/bedrock/aws4_request, SignedHeaders=host;x-amz-date, Signature=697b189551608e689253e8ac101a82ca5566b51b1bd0a48c1b63f4a87fd1ae4b",
  );
});

test("another host needs them given", async () => {
  await expect(authorization({}, "GET", "https://bot.example.com/")).rejects.toMatchObject({ code: "invalid_signing" });
  const place = { region: "us-east-1", service: "execute-api" };
  expect(await authorization(place, "GET", "https://bot.example.com/")).toContain("/us-east-1/execute-api/");
});
