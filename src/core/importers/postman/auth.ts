import { isJsonObject } from "../../json.ts";
import { shortened } from "../../text.ts";
import { type CapturedRequest, implyBasicAuth } from "../captured.ts";
import { type Auth, entriesSchema } from "./schema.ts";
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
    applyOAuth(request, setting);
  } else if (auth.type !== "noauth") {
    const fix = "Send a token in a header, or use OAuth 2 client credentials.";
    request.warnings.push(`A connector cannot use ${shortened(auth.type)} auth, so it is left out. ${fix}`);
  }
}

/** Version 2.1 lists the settings; 2.0 has them as an object. */
function settingsOf(auth: Auth, resolve: Resolve): Setting {
  const written = auth[auth.type];
  const listed = isJsonObject(written) ? Object.entries(written).map(([key, value]) => ({ key, value })) : written;
  const entries = entriesSchema.parse(listed);
  return (name) => resolve(entries.find(({ key }) => key === name)?.value ?? "");
}

function applyOAuth(request: CapturedRequest, setting: Setting): void {
  if (setting("grant_type") === "client_credentials") {
    withoutHeader(request, "Authorization");
    request.settings.oauth = {
      token_url: setting("accessTokenUrl"),
      client_id: setting("clientId"),
      client_secret: setting("clientSecret"),
      client_auth: setting("client_authentication") === "body" ? "body" : "basic",
      ...(setting("scope") && { scope: setting("scope") }),
    };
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
