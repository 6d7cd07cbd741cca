// The API's spellings of spots, paytable lines and actions, in a player's words.

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number} ${number === 1 ? noun : plural}`;

/** `two-pair` as `two pair`, and `total:7` as `total 7`. */
export const spaced = (code: string): string => code.replace(/:|(?<=[a-z])-|-(?=[a-z])/g, " ");

/** `cheshire-cat` as `Cheshire Cat`. */
export const titled = (code: string): string => spaced(code).split(" ").map(capital).join(" ");

export const SUITS: Record<string, { name: string; sign: string }> = {
  c: { name: "clubs", sign: "♣\uFE0E" },
  d: { name: "diamonds", sign: "♦\uFE0E" },
  h: { name: "hearts", sign: "♥\uFE0E" },
  s: { name: "spades", sign: "♠\uFE0E" },
};

/** A time in the reader's own zone, which is named. */
export function when(time: string | number): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? String(time) : date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
}

type Phrases = [RegExp, string][];

function phrase(phrases: Phrases, code: string): string {
  const found = phrases.find(([form]) => form.test(code));
  return found ? code.replace(...found) : spaced(code);
}

const SPOTS: Phrases = [
  [/^straight:(\d+)$/, "Number $1"],
  [/^dozen:1$/, "First dozen, 1–12"],
  [/^dozen:2$/, "Second dozen, 13–24"],
  [/^dozen:3$/, "Third dozen, 25–36"],
  [/^low$/, "Low, 1–18"],
  [/^high$/, "High, 19–36"],
  [/^combination:(\d)-(\d)$/, "Combination $1 and $2"],
  [/^neighbours:(\d+):(\d)$/, "$1 and $2 to each side"],
  [/^egalite:(\d)$/, "Tie on $1"],
  [/^behind$/, "Bet behind"],
  [/^main$/, "Main bet"],
  [/^boost:(\d+):(\d+)$/, "Boost on prize $1"],
  [/^mini-draw$/, "Mini Draw card"],
  [/^magic-dice$/, "Magic Dice"],
  [/^wonder-spins:(\d+)$/, "$1 Wonder Spins"],
  [/^match:(\w+)$/, "Match, on $1"],
];

export const spot = (code: string): string => capital(phrase(SPOTS, code));

const LINES: Phrases = [
  [/^(win|lose|push)(:\d+)?$/, ""],
  [/^fold$/, "folded"],
  [/^partage$/, "half back on 0"],
  [/^by:(\d)$/, "won by $1 points"],
  [/^six$/, "the banker won with 6"],
  [/^forfeit$/, "time ran out"],
  [/^unqualified(\+.*)?$/, "the dealer did not qualify"],
  [/^lines:0$/, "no line"],
  [/^lines:1$/, "1 line"],
  [/^lines:(\d+)$/, "$1 lines"],
  [/^cards:(\d+)$/, "the dealer bust with $1 cards"],
  [/^blackjack-and-cards:(\d+)$/, "a blackjack, and the dealer bust with $1 cards"],
  [/^lucky:(\d+)$/, "lucky number, ×$1"],
  [/^deal:(\d+)$/, "Deal, ×$1"],
  [/^no-deal:(\d+)$/, "No Deal, ×$1"],
  [/^swap:(\d+)$/, "swapped boxes, ×$1"],
  [/^caterpillar:(\d+)$/, "the Caterpillar, ×$1"],
  [/^card-soldiers:(\d+)$/, "the Card Soldiers, ×$1"],
  [/^(magic-dice|wonder-spins)(:\d+)?$/, ""],
];

/** Why a bet returned what it did, if its line says more than that it won or lost. */
export const reason = (line: string): string => phrase(LINES, line);

const ACTIONS: Phrases = [
  [/^insure$/, "take insurance"],
  [/^decline$/, "no insurance"],
  [/^buy$/, "buy more balls"],
  [/^swap:(\d+)$/, "swap for box $1"],
  [/^die:(\w+)$/, "the $1 die"],
  [/^offer$/, "offer to raise the hand’s value"],
  [/^forfeit$/, "forfeit the match"],
  [/^lay:(\d-\d):(\w+)$/, "lay $1 ($2)"],
];

export function action(code: string): string {
  const suit = SUITS[/^suit:(.)$/.exec(code)?.[1] ?? ""];
  const card = (_: string, rank: string, suit: string): string => rank.replace("T", "10") + SUITS[suit].sign;
  return suit ? suit.name : phrase(ACTIONS, code).replaceAll("+", " ").replaceAll("??", "(face down)").replace(/\b([2-9TJQKA])([cdhs])\b/g, card);
}
