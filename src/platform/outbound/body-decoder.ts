import { invalid } from "../../core/errors.ts";
import { shortened } from "../../core/text.ts";
import { codingOf } from "./content-coding.ts";

type Decode = (bytes: Uint8Array | undefined, options: { stream: boolean }) => string;

/** An answer is decoded strictly, since a garbled one would be scored. A refusal's body is only shown. */
export function bodyDecoder({ ok, headers }: Response): Decode {
  const charset = (ok && /;\s*charset="?([^\s",;]+)/i.exec(headers.get("content-type") ?? "")?.[1]) || "UTF-8";
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  return (bytes, options) => {
    try {
      decoder ??= new TextDecoder(charset, { fatal: ok, ignoreBOM: false });
      return decoder.decode(bytes, options);
    } catch {
      const coding = codingOf(headers);
      if (!["", "identity", "gzip", "br"].includes(coding)) {
        const read =
          "Have the endpoint send gzip, br, deflate, zstd or none, and check the connector's Accept-Encoding.";
        throw invalid(
          "response_not_text",
          `The response's content coding, ${shortened(coding)}, could not be read. ${read}`,
        );
      }
      const fix = "Have the endpoint send UTF-8, or name its encoding as the charset of its Content-Type.";
      throw invalid("response_not_text", `The response could not be read as ${shortened(charset)} text. ${fix}`);
    }
  };
}
