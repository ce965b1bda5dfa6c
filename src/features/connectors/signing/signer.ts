/** A request as it will be sent. */
export interface Unsigned {
  method: string;
  url: string;
  headers: Headers;
  body: Uint8Array;
}

/** Gives the headers that prove who sent the request. */
export type Signer = (request: Unsigned) => Promise<[name: string, value: string][]>;
