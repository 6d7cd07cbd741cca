// The fairness protocol of `docs/fairness.md`: hashes, keys, and the three operations.
// SHA-256 and HMAC are the browser's, and ChaCha20 is @noble/ciphers'.

import { chacha20 } from "@noble/ciphers/chacha.js";

type Bytes = Uint8Array<ArrayBuffer>;

const toHex = (bytes: ArrayBuffer): string => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (hex: string): Bytes => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);
export const lines = (...fields: string[]): Bytes => utf8(fields.map((field) => `${field}\n`).join(""));
export const sha256 = async (bytes: Bytes): Promise<string> => toHex(await crypto.subtle.digest("SHA-256", bytes));
export const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, index) => make(index));

export async function hmac(key: string, message: Bytes): Promise<string> {
  const imported = await crypto.subtle.importKey("raw", fromHex(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return toHex(await crypto.subtle.sign("HMAC", imported, message));
}

/** The little-endian words of a ChaCha20 keystream (RFC 8439), under a nonce of zeros and from block 0. */
function* keystream(key: string): Generator<number, never> {
  const [keyBytes, nonce, zeros] = [fromHex(key), new Uint8Array(12), new Uint8Array(64)];
  for (let counter = 0; ; counter++) {
    const block = new DataView(new ArrayBuffer(zeros.length));
    chacha20(keyBytes, nonce, zeros, new Uint8Array(block.buffer), counter);
    yield* times(16, (at) => block.getUint32(4 * at, true));
  }
}

export const CARDS = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const MOST_DRAWS = 200_000;

export type Value = string | number;

/** One key's draws, each written down as the value that it yields. */
export class Stream {
  readonly drawn: string[] = [];
  private readonly words: Generator<number, never>;

  constructor(key: string) {
    this.words = keystream(key);
  }

  below(n: number): number {
    if (!Number.isInteger(n) || n < 1 || n >= 2 ** 32) throw new RangeError("the ruleset asks for an impossible draw");
    for (;;) {
      const word = this.words.next().value;
      if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
    }
  }

  pick(weights: number[]): number {
    let rest = this.below(weights.reduce((sum, weight) => sum + weight, 0));
    return weights.findIndex((weight) => (rest -= weight) < 0);
  }

  take(urn: number[]): number {
    const kind = this.pick(urn);
    urn[kind]--;
    return kind;
  }

  note(value: Value): string {
    if (this.drawn.push(String(value)) > MOST_DRAWS) throw new RangeError("the ruleset never stops drawing");
    return String(value);
  }

  die(faces = 6): number {
    return Number(this.note(this.below(faces) + 1));
  }

  oneOf(items: Value[]): string {
    return this.note(items[this.below(items.length)]);
  }

  card(shoe: number[]): string {
    return this.note(CARDS[this.take(shoe)]);
  }

  weighted(table: { values: Value[]; weights: number[] }): string {
    return this.note(table.values[this.pick(table.weights)]);
  }

  /** The first `count` of a shuffle of `items`. */
  shuffle(items: Value[], count = items.length): void {
    const urn = items.map(() => 1);
    times(count, () => this.note(items[this.take(urn)]));
  }
}
