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

/** The sign-in page that leads on to `next`. A fragment may hold a token, so it stays a fragment and out of the query. */
export function signInAddress(next = "/"): { search: { next?: string }; hash: string } {
  const [page = "/", ...fragment] = next.split("#");
  return { search: page === "/" ? {} : { next: page }, hash: fragment.join("#") };
}
