// Cards, dice, tiles and balls. Each says in words what it shows.

import { html, svg } from "../shared/dom.ts";
import { SUITS } from "../shared/words.ts";

const RANKS: Record<string, string> = { T: "ten", J: "jack", Q: "queen", K: "king", A: "ace" };

/** A card such as `Ts`. */
export function card([rank, suit]: string): Element {
  const { name, sign } = SUITS[suit];
  const attributes = { class: "dh".includes(suit) ? "card red" : "card", role: "img" };
  return html("span", { ...attributes, "aria-label": `${RANKS[rank] ?? rank} of ${name}` }, `${rank.replace("T", "10")}\n${sign}`);
}

export const faceDown = (): Element => html("span", { class: "card down", role: "img", "aria-label": "face down" });

/** The cells of a three-by-three grid that hold a pip, for 0 to 6. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

function pipped(kind: string, faces: number[]): Element {
  const half = (face: number, side: number): Element =>
    svg("g", { transform: `translate(${40 * side})` },
      svg("rect", { width: 40, height: 40, rx: 6, fill: "#fff", stroke: "#999" }),
      Array.from(PIPS[face], Number).map((cell) =>
        svg("circle", { cx: 10 + 10 * (cell % 3), cy: 10 + 10 * Math.floor(cell / 3), r: 3.6, fill: "#161616" })));
  const attributes = { class: kind, viewBox: `0 0 ${40 * faces.length} 40`, role: "img" };
  return svg("svg", { ...attributes, "aria-label": `${kind} ${faces.join("-")}` }, faces.map(half));
}

export const die = (face: number): Element => pipped("die", [face]);

/** A domino such as `4-6`. */
export const tile = (halves: string): Element => pipped("tile", halves.split("-").map(Number));

export const ball = (number: number, isHit = false): Element =>
  html("span", { class: isHit ? "ball hit" : "ball", role: "img", "aria-label": `ball ${number}${isHit ? ", a hit" : ""}` }, String(number));

export const chip = (text: string, look?: "hit" | "out"): Element =>
  html(look === "out" ? "s" : "span", { class: `chip ${look ?? ""}` }, text);
