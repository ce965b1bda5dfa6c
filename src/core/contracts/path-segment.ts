// A URL's parser resolves the segments "." and "..", even when they are percent-encoded. So they get a tilde in front.

export function toPathSegment(value: string): string {
  return encodeURIComponent(value.replace(/^~*\.{1,2}$/, "~$&"));
}

export function fromPathSegment(decoded: string): string {
  return decoded.replace(/^~(?=~*\.{1,2}$)/, "");
}
