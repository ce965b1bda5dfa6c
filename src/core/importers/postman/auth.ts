import * as z from "zod";
import type { OAuthSettings } from "../../contracts/connector.ts";
import { isCredential } from "../../credentials/recognise.ts";
import { isJsonObject } from "../../json.ts";
import { encodePairs } from "../../request/url-encoding.ts";
import { shortened } from "../../text.ts";
import { type CapturedRequest, implyBasicAuth } from "../captured.ts";
import { listOf, text } from "../lenient.ts";
import { type Auth, type Entry, entriesSchema } from "./schema.ts";
import type { Resolve } from "./variables.ts";

type Setting = (name: string) => string;

export function applyAuth(request: CapturedRequest, auth: Auth, resolve: Resolve): void {
  const setting = settingsOf(auth, resolve);
  if (auth.type === "bearer") {
    setSecretHeader(request, "Authorization", `Bearer ${setting("token")}`);
  } else if (auth.type === "basic") {
    withoutHeader(request, "Authorization");
    implyBasicAuth(request, `${setting("username")}:${setting("password")}`);
  } else if (auth.type === "apikey") {
    const [name, value] = [setting("key"), setting("value")];
    if (!name) request.warnings.push("The API key has no name, so it is left out.");
    else if (setting("in") === "query") request.query.push({ name, value, secret: true });
    else setSecretHeader(request, name, value);
  } else if (auth.type === "oauth2") {
    applyOAuth(request, setting, tokenParameters(auth, resolve));
  } else if (auth.type !== "noauth") {
    const fix = "Send a token in a header, or use OAuth 2 client credentials.";
    request.warnings.push(`A connector cannot use ${shortened(auth.type)} auth, so it is left out. ${fix}`);
  }
}

/** Version 2.1 lists the settings; 2.0 has them as an object. */
function listedSettings(auth: Auth): unknown {
  const written = auth[auth.type];
  return isJsonObject(written) ? Object.entries(written).map(([key, value]) => ({ key, value })) : written;
}

function settingsOf(auth: Auth, resolve: Resolve): Setting {
  const entries = entriesSchema.parse(listedSettings(auth));
  return (name) => resolve(entries.find(({ key }) => key === name)?.value ?? "");
}

/** What the token request sends besides the grant. Older exports have `audience` and `resource` as settings. */
function tokenParameters(auth: Auth, resolve: Resolve): Entry[] {
  const settings = listOf(z.object({ key: text, value: z.unknown() })).parse(listedSettings(auth));
  const listed = settings.flatMap(({ key, value }) => {
    if (key === "tokenRequestParams") return value;
    if (key !== "audience" && key !== "resource") return [];
    return (isJsonObject(value) ? Object.values(value) : [value]).map((item) => ({ key, value: item }));
  });
  const entries = entriesSchema.parse(listed).filter(({ value }) => value !== "");
  return entries.map((entry) => ({ ...entry, key: resolve(entry.key), value: resolve(entry.value) }));
}

function clientCredentials(setting: Setting, parameters: Entry[], warnings: string[]): OAuthSettings {
  const oauth: OAuthSettings = {
    token_url: setting("accessTokenUrl"),
    client_id: setting("clientId"),
    client_secret: setting("clientSecret"),
    client_auth: setting("client_authentication") === "body" ? "body" : "basic",
    ...(setting("scope") && { scope: setting("scope") }),
  };
  for (const { key: name, value, send_as } of parameters) {
    const isInBody = send_as !== "request_url" && send_as !== "request_header";
    if (isInBody && (name === "audience" || name === "scope") && (oauth[name] ?? value) === value) {
      oauth[name] = value;
    } else if (send_as === "request_url" && !isCredential({ where: "query", name, value })) {
      oauth.token_url += (oauth.token_url.includes("?") ? "&" : "?") + encodePairs([{ name, value }]);
    } else {
      const why = "a connector's token request can add only a scope and an audience";
      warnings.push(`${shortened(name)} of the token request (tokenRequestParams) is left out: ${why}.`);
    }
  }
  return oauth;
}

function applyOAuth(request: CapturedRequest, setting: Setting, parameters: Entry[]): void {
  if (setting("grant_type") === "client_credentials") {
    withoutHeader(request, "Authorization");
    request.settings.oauth = clientCredentials(setting, parameters, request.warnings);
    return;
  }
  const value = setting("accessToken");
  const fate = value ? "The saved token is used, and will expire." : "The auth is left out.";
  request.warnings.push(`Of OAuth 2, a connector can only renew client credentials. ${fate}`);
  if (!value) return;
  if (setting("addTokenTo") === "queryParams") request.query.push({ name: "access_token", value, secret: true });
  else setSecretHeader(request, "Authorization", `${setting("headerPrefix").trim() || "Bearer"} ${value}`);
}

/** In Postman, the auth tab wins over a header of the same name. */
function setSecretHeader(request: CapturedRequest, name: string, value: string): void {
  withoutHeader(request, name);
  request.headers.push({ name, value, secret: true });
}

function withoutHeader(request: CapturedRequest, name: string): void {
  request.headers = request.headers.filter((header) => header.name.toLowerCase() !== name.toLowerCase());
}
