// Where a proof comes from: a file, a link or pasted text.

import { LARGEST, unzipped } from "./packing.ts";

export interface Source {
  /** What the verdict calls it. */
  name: string;
  read(): Promise<string>;
}

/** Says why a source has no text to check. */
export class Unreadable extends Error {}

const TOO_LARGE = "it is over 16 MB, which is too large to be a proof";

/** A link's proof runs to the next space or the end of a sentence. */
const LINK = /#proof=([\w-]*)/;

function textOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    if (blob.size > LARGEST) throw new Unreadable(TOO_LARGE);
    // Unlike `Blob.text`, this follows a byte-order mark.
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result));
    reader.onerror = (): void => reject(new Unreadable("the browser cannot open it: choose it again"));
    reader.readAsText(blob);
  });
}

async function linked(packed: string): Promise<string> {
  const broken = "the link was cut short or changed on the way: ask for it again, or for the proof as a file";
  return textOf(await unzipped(packed).catch((error) => Promise.reject(new Unreadable(error instanceof RangeError ? TOO_LARGE : broken))));
}

/** A proof's own text may mention a link, and is still the proof. */
async function followed(text: string): Promise<string> {
  const link = text.includes("server_seed") ? null : LINK.exec(text);
  return link ? linked(link[1]) : text;
}

export const fromFile = (file: File): Source => ({ name: file.name, read: () => textOf(file).then(followed) });

export const fromText = (text: string): Source => ({ name: "The pasted text", read: () => textOf(new Blob([text])).then(followed) });

export function fromAddress(hash: string): Source | undefined {
  const link = LINK.exec(hash);
  return link ? { name: "The link", read: () => linked(link[1]) } : undefined;
}
