import { invalid } from "../../errors.ts";
import { splitOnce } from "../captured.ts";

export interface CurlOption {
  /** Its long name; `url` for a word that is no option. */
  name: string;
  value: string;
}

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

const LONG_NAMES = new Map(
  wordsOf(`A:user-agent b:cookie c:cookie-jar C:continue-at d:data D:dump-header e:referer E:cert f:fail F:form g:globoff
    G:get H:header i:include I:head j:junk-session-cookies J:remote-header-name k:insecure K:config L:location m:max-time
    n:netrc N:no-buffer o:output O:remote-name q:disable r:range s:silent S:show-error T:upload-file u:user U:proxy-user
    v:verbose w:write-out x:proxy X:request y:speed-time Y:speed-limit z:time-cond 0:http1.0 4:ipv4 6:ipv6
    #:progress-bar`).map((pair) => pair.split(":") as [string, string]),
);

const TAKES_VALUE = new Set(
  wordsOf(`aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to continue-at cookie cookie-jar
    data data-ascii data-binary data-raw data-urlencode dns-servers dump-header expect100-timeout form form-string header
    interface json keepalive-time key key-type limit-rate max-filesize max-redirs max-time netrc-file noproxy
    oauth2-bearer output output-dir pass pinnedpubkey proto proxy proxy-header proxy-user range referer request
    request-target resolve retry retry-delay retry-max-time socks5 socks5-hostname speed-limit speed-time stderr
    time-cond tls-max trace trace-ascii unix-socket upload-file url url-query user user-agent variable write-out`),
);

/** These change what cURL prints or how it connects, and nothing that the endpoint is asked. */
export const WITHOUT_EFFECT = new Set(
  wordsOf(`basic compressed cookie-jar disable dump-header fail fail-with-body globoff http1.0 http1.1 http2 http3
    include ipv4 ipv6 no-buffer no-progress-meter output output-dir path-as-is progress-bar remote-header-name
    remote-name show-error show-headers silent stderr tlsv1.2 tlsv1.3 trace trace-ascii verbose write-out`),
);

/** `--next` starts another request, which shares no option with the one before. */
export function splitAtNext(options: CurlOption[]): CurlOption[][] {
  const requests: CurlOption[][] = [[]];
  for (const option of options) {
    if (option.name === "next" || option.name === ":") requests.push([]);
    else requests.at(-1)?.push(option);
  }
  const filled = requests.filter(({ length }) => length > 0);
  return filled.length > 0 ? filled : [[]];
}

/** Spells out `-sSL`, `-XPOST` and `--data=x`, and pairs each option with its value. */
export function readOptions(words: string[]): CurlOption[] {
  const options: CurlOption[] = [];
  const rest = words.values();
  const add = (name: string, attached: string | undefined): void => {
    const value = TAKES_VALUE.has(name) ? (attached ?? rest.next().value) : "";
    if (value === undefined) throw invalid("invalid_import", `--${name} has no value. Copy the whole command again.`);
    options.push({ name, value });
  };
  for (const written of rest) {
    // Word processors and blogs turn two hyphens into a dash.
    const word = written.replace(/^[–—](?=[a-z]{2})/, "--").replace(/^[–—]/, "-");
    if (word.startsWith("--")) {
      if (word !== "--") add(...(splitOnce(word.slice(2), "=") as [string, string | undefined]));
    } else if (word.startsWith("-")) {
      for (let at = 1; at < word.length; at += 1) {
        const name = LONG_NAMES.get(word.charAt(at)) ?? word.charAt(at);
        const takesValue = TAKES_VALUE.has(name);
        add(name, (takesValue && word.slice(at + 1)) || undefined);
        if (takesValue) break;
      }
    } else {
      options.push({ name: "url", value: word });
    }
  }
  return options;
}
