import { compilePattern, type Pattern } from "../search/regex.ts";

// Keyed by text, since a run's evaluators are copied whenever they cross to another object.
const compiled = new Map<string, Pattern>();
const KEPT_PATTERNS = 200;

/** Compiles each pattern once, however many answers it is applied to. */
export function patternOf(source: string, flags = "", { anyScript = false } = {}): Pattern {
  const key = `${anyScript}/${flags}/${source}`;
  const known = compiled.get(key);
  if (known) return known;
  const pattern = compilePattern(source, flags, { anyScript });
  if (compiled.size >= KEPT_PATTERNS) compiled.clear();
  compiled.set(key, pattern);
  return pattern;
}
