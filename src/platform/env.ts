/** The Worker's bindings. A feature adds its own object namespace by augmenting this interface. */
export interface Env {
  DB: D1Database;
  FILES: R2Bucket;
  ASSETS: Fetcher;
  /** 32 bytes in base64. During a rotation, the older keys follow, separated by commas. */
  MASTER_KEY: string;
  /** Bearer token of whoever operates the server. */
  OPERATOR_TOKEN: string;
  /** The address that people use, if it differs from the one that requests arrive at. */
  PUBLIC_URL?: string;
  /** "true" on one machine, where workerd's network filter also checks every address after DNS. */
  SELF_HOSTED?: string;
  /** Private ranges that outbound calls may reach: CIDR blocks, separated by commas. */
  ALLOW_NETWORK?: string;
  /** On one machine: answers `/?name=HOST` with that name's addresses, as a JSON list. */
  RESOLVER?: Fetcher;
  /** On one machine: the network, behind that filter. */
  NETWORK?: Fetcher;
  /** On one machine: answers 507 while the store's disk is full. */
  DISK?: Fetcher;
  /** On Cloudflare: the region that runs call from, such as `weur`. Left out, it is near whoever starts each run. */
  RUN_LOCATION?: DurableObjectLocationHint;
  /** "true" lets anyone make an account. */
  OPEN_SIGNUP?: string;
  /** A JSON list of OpenID Connect providers: `{ id, name, issuer, client_id, client_secret, open_signup }`. */
  OIDC_PROVIDERS?: string;
  /** An HTTP mail service, which takes `{ from, to, subject, text }` with a bearer token. */
  MAIL_URL?: string;
  MAIL_TOKEN?: string;
  MAIL_FROM?: string;
  /** JSON: the quotas of organizations that have none of their own. */
  DEFAULT_QUOTAS?: string;
  /** "true" logs every API request, not only those that change something or fail. */
  LOG_READS?: string;
  /** "true" logs the messages of unexpected errors, although they may quote secrets and cases. */
  LOG_ERROR_MESSAGES?: string;
  /** Set, to a new value each time, by a command that must advance only the runs that it starts or resumes. */
  EMBEDDED_ID?: string;
}
