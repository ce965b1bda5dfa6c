/** A cookie that a step's reply set. Its path and lifetime are not kept: a session that has ended answers 401. */
export interface Cookie {
  name: string;
  value: string;
  /** A leading dot stands for the hosts below it too. */
  host: string;
  httpsOnly: boolean;
}

/** `cookies`, with those that a reply from `url` sets or removes. */
export function withSetCookies(cookies: Cookie[], url: URL, setCookies: string[]): Cookie[] {
  let kept = cookies;
  for (const line of setCookies) {
    const [, name, value = "", attributes = ""] = /^\s*([^=;\s]+)\s*=\s*([^;]*)(.*)$/s.exec(line) ?? [];
    if (!name) continue;
    const domain = /;\s*domain\s*=\s*\.?([^;\s]+)/i.exec(attributes)?.[1]?.toLowerCase();
    const host = domain?.includes(".") && isOnHost(url, `.${domain}`) ? `.${domain}` : url.hostname;
    const expires = Date.parse(/;\s*expires\s*=([^;]+)/i.exec(attributes)?.[1] ?? "");
    const isRemoved =
      value === "" || /;\s*max-age\s*=\s*(?:0|-\d+)\s*(?:;|$)/i.test(attributes) || expires < Date.now();
    kept = kept.filter((cookie) => cookie.name !== name || cookie.host !== host);
    if (!isRemoved) kept.push({ name, value: value.trim(), host, httpsOnly: url.protocol === "https:" });
  }
  return kept;
}

/** The `Cookie` header for `url`: what is `written`, and the cookies for its host, which win. */
export function cookieHeader(cookies: Cookie[], url: URL, written = ""): string {
  const sent = cookies.filter(
    ({ host, httpsOnly }) => isOnHost(url, host) && (!httpsOnly || url.protocol === "https:"),
  );
  const others = written.split(/;\s*/).filter((pair) => pair && !sent.some(({ name }) => pair.startsWith(`${name}=`)));
  return [...others, ...sent.map(({ name, value }) => `${name}=${value}`)].join("; ");
}

function isOnHost({ hostname }: URL, host: string): boolean {
  return host.startsWith(".") ? `.${hostname}`.endsWith(host) : hostname === host;
}
