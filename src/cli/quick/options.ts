import type { OutputOptions } from "../options.ts";

export interface QuickOptions extends OutputOptions {
  request?: number;
  questionAt?: string;
  variable?: Record<string, string>;
  format?: string;
  answerPath?: string;
  question?: string[];
  dataset?: string;
  column?: Record<string, string>;
  judge?: string;
  evaluator?: string[];
  name?: string;
  tool?: string;
  relay?: string;
  document?: string[];
}
