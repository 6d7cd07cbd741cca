// The games that are one throw or one deal.

import type { Content } from "../shared/dom.ts";
import { capital, count, spot } from "../shared/words.ts";
import { ball, card, chip, die } from "./pieces.ts";
import { type Scene, group, groups, headline } from "./scene.ts";

interface Throw {
  dice: number[];
  total: number;
  lit: { spot: string; multiplier: number }[];
}

export function sicBo({ dice, total, lit }: Throw): Content {
  const kind = new Set(dice).size === 1 ? "a triple, so neither small nor big" : total <= 10 ? "small" : "big";
  const multiplied = lit.map((each) => chip(`${spot(each.spot)} ×${each.multiplier}`));
  return [headline(`Total ${total}: ${kind}`), groups(group("The dice", dice.map(die)), group("Multiplied odds", multiplied))];
}

interface Coup extends Record<"player" | "banker", { cards: string[]; points: number; pair: boolean }> {
  winner: "player" | "banker" | "tie";
}

export function baccarat(coup: Coup): Content {
  const [high, low] = [coup.player.points, coup.banker.points].sort((a, b) => b - a);
  const hand = (side: "player" | "banker"): Content => {
    const { cards, points, pair } = coup[side];
    return group(`${capital(side)}: ${points}${pair ? ", a pair" : ""}`, cards.map(card), coup.winner === side);
  };
  const result = coup.winner === "tie" ? `A tie at ${high}` : `${capital(coup.winner)} wins, ${high} to ${low}`;
  return [headline(result), groups(hand("player"), hand("banker"))];
}

export function dragonTiger(deal: { dragon: string; tiger: string; winner: string }): Content {
  const sides = (["dragon", "tiger"] as const).map((side) => group(capital(side), [card(deal[side])], deal.winner === side));
  return [headline(deal.winner === "tie" ? "A tie" : `${capital(deal.winner)} wins`), groups(sides)];
}

export function plainDraw({ dice, cards, balls }: { dice: number[]; cards: string[]; balls: number[] }, { rules }: Scene): Content {
  const face = (number: number): Element => (rules.options?.faces === 6 ? die(number) : chip(String(number)));
  const drawn = [...dice.map(face), ...cards.map(card), ...balls.map((number) => ball(number))];
  const total = dice.reduce((sum, number) => sum + number, 0);
  const result = dice.length > 0 ? `Total ${total}` : count(drawn.length, cards.length > 0 ? "card" : "ball");
  return [headline(result), groups(group("In the order drawn", drawn))];
}
