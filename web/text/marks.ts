export interface Span {
  start: number;
  end: number;
}

export interface Piece {
  start: number;
  text: string;
  marked: boolean;
}

/** Cuts text where marks begin and end. Spans may overlap, come in any order or run past the end. */
export function piecesOf(text: string, spans: Span[]): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  function take(end: number, marked: boolean): void {
    const piece = text.slice(done, Math.max(done, end));
    if (piece !== "") pieces.push({ start: done, text: piece, marked });
    done += piece.length;
  }
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    take(start, false);
    take(end, true);
  }
  take(text.length, false);
  return pieces;
}

/** Where each quote first stands in the text, if it does. */
export function spansOf(text: string, quotes: string[]): Span[] {
  return quotes
    .map((quote) => ({ start: text.indexOf(quote), length: quote.length }))
    .filter(({ start }) => start >= 0)
    .map(({ start, length }) => ({ start, end: start + length }));
}
