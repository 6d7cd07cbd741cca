// Sums and compares decimal amounts exactly. None is ever a float.

const placesOf = (amount: string): number => amount.split(".")[1]?.length ?? 0;

function units(amount: string, places: number): bigint {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(places, "0"));
}

/** Whether the functions here can take it. A false proof may hold anything. */
export const isAmount = (text: string): boolean => /^\d{1,60}(\.\d{1,60})?$/.test(text);

/** The sum of `added` less that of `taken`, to the most places that any has. */
export function sum(added: string[], taken: string[] = []): string {
  const places = [...added, ...taken].reduce((most, amount) => Math.max(most, placesOf(amount)), 0);
  const of = (amounts: string[]): bigint => amounts.reduce((total, amount) => total + units(amount, places), 0n);
  const total = of(added) - of(taken);
  const digits = String(total < 0n ? -total : total).padStart(places + 1, "0");
  const point = digits.length - places;
  return `${total < 0n ? "-" : ""}${digits.slice(0, point)}${places > 0 ? "." : ""}${digits.slice(point)}`;
}

export const sign = (amount: string): -1 | 0 | 1 => (!/[1-9]/.test(amount) ? 0 : amount.startsWith("-") ? -1 : 1);
