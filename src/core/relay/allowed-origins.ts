import { invalid } from "../errors.ts";

const ADVICE = "Write an origin such as http://127.0.0.1:8080, https://bot.internal or https://*.staging.example.com.";

/** An entry of `--allow` in the form that `isAmongOrigins` reads. A WebSocket's origin is that of its handshake. */
export function allowedOrigin(text: string): string {
  const [, secure, wildcard = "", rest] = /^(?:http|ws)(s?):\/\/(\*\.)?([^*{}]+)$/i.exec(text.trim()) ?? [];
  const url = rest === undefined ? null : URL.parse(`http${secure}://${rest}`);
  if (!url || url.username || url.password || (wildcard && !url.hostname.includes("."))) {
    throw invalid("invalid_origin", ADVICE);
  }
  if (url.pathname !== "/" || url.search) {
    throw invalid("invalid_origin", `A relay allows whole origins, so leave out the path: ${url.origin}.`);
  }
  return `${url.protocol}//${wildcard}${url.host}`;
}
