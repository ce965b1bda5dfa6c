const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

/** Should a browser ever render what a user stored, it runs nothing and has no origin. */
const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

const ALWAYS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), geolocation=(), microphone=()",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

export function setSecurityHeaders(headers: Headers, reply: { isPage: boolean; isHttps: boolean }): void {
  for (const [name, value] of Object.entries(ALWAYS)) headers.set(name, value);
  headers.set("content-security-policy", reply.isPage ? PAGE_POLICY : DATA_POLICY);
  if (reply.isHttps) headers.set("strict-transport-security", "max-age=31536000");
  if (!reply.isPage) headers.set("cache-control", "no-store");
}
