/** A one-time link's token. It is in the fragment, which no server or proxy logs. */
export function tokenIn(fragment: string): string | undefined {
  return new URLSearchParams(fragment).get("token") || undefined;
}

/** Where to go after signing in. Anyone can write `next`, so it is obeyed only for a page of this app. */
export function destinationOf(next: string | undefined, origin: string): string {
  const url = URL.parse(next ?? "/", origin);
  if (url?.origin !== origin || url.pathname.startsWith("//")) return "/";
  return url.pathname + url.search + url.hash;
}
