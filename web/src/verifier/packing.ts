/** As for `cutcard verify`. */
export const LARGEST = 16 * 2 ** 20;

/** The bytes that were gzipped and then written in base64 or base64url. A `RangeError` if they are too many. */
export async function unzipped(packed: string): Promise<Blob> {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= LARGEST; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new RangeError("too large");
}
