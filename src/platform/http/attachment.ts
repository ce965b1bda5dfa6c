/** A reply that browsers save under `filename` and never show. */
export function attachment(body: ReadableStream, filename: string, contentType: string): Response {
  const plain = filename.replace(/[^\w .-]/g, "_");
  const exact = encodeURIComponent(filename.toWellFormed()).replace(/['()*]/g, "_");
  return new Response(body, {
    headers: {
      "content-type": contentType,
      "content-disposition": `attachment; filename="${plain}"; filename*=UTF-8''${exact}`,
      "x-content-type-options": "nosniff",
    },
  });
}
