import { invalid } from "../../errors.ts";

const SIGNATURE = "version https://git-lfs.github.com/spec/";
export const LFS_SIGNATURE_LENGTH = SIGNATURE.length;

/** A checkout without Git LFS leaves three lines of text under the file's name. */
export function assertNotLfsPointer(start: string, subject: string): void {
  if (!start.startsWith(SIGNATURE)) return;
  const fix = 'Fetch its content with "git lfs pull", or in GitHub Actions set "lfs: true" on the checkout.';
  throw invalid("unsupported_format", `${subject} is only a Git LFS pointer. ${fix}`);
}
