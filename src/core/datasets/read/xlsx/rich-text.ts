/** Joins the runs of one string, leaving out the phonetic hints that Japanese text carries. */
export class RichText {
  #text = "";
  #inText = false;
  #inHint = false;

  open(name: string): void {
    if (name === "rPh") this.#inHint = true;
    this.#inText = (name === "t" || name === "v") && !this.#inHint;
  }

  text(text: string): void {
    if (this.#inText) this.#text += text;
  }

  close(name: string): void {
    if (name === "rPh") this.#inHint = false;
    this.#inText = false;
  }

  get length(): number {
    return this.#text.length;
  }

  /** XML reads every line end as a line feed, so a workbook writes a carriage return as `_x000D_`. */
  take(): string {
    const text = this.#text.replaceAll("\r\n", "\n");
    this.#text = "";
    return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}
