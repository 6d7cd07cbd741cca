// The order of draws, game by game, as `docs/games` gives it.

import type { Rules } from "../shared/rules.ts";
import { CARDS, type Stream, type Value, times } from "./stream.ts";

export interface Table {
  rules: Rules;
  stream: Stream;
  cards(count: number): string[];
  /** Makes a draw that is physical in a studio. There it takes no word of the stream, and gives what was reported. */
  physical(draw: () => Value): string;
  /** Where decisions set how much is drawn: repeats `draw` while the proof lists further draws. */
  whileListed(draw: () => void): void;
}

const oneTo = (last: number): number[] => times(last, (index) => index + 1);
const points = (hand: string[]): number => hand.reduce((sum, card) => sum + Math.max(0, "0A23456789".indexOf(card[0])), 0) % 10;

/** Sic Bo's multipliers: 14 totals, a single, a double and a triple of each face, and any triple. */
const MULTIPLIED_SPOTS = 14 + 3 * 6 + 1;

export const GAMES: Record<string, (table: Table) => unknown> = {
  roulette({ rules, stream, physical }) {
    const pockets = times(rules.wheel === "double-zero" ? 38 : 37, (index) => (index === 37 ? "00" : String(index)));
    physical(() => stream.oneOf(pockets));
    if (rules.spread?.length) stream.note(stream.below(37));
    const urn = pockets.map(() => 1);
    for (let left = rules.lucky ? Number(stream.weighted(rules.lucky.count)) : 0; left > 0; left--) {
      stream.note(pockets[stream.take(urn)]);
      stream.weighted(rules.lucky.multiplier);
    }
  },

  "sic-bo"({ rules, stream, physical }) {
    times(3, () => physical(() => stream.die()));
    if (rules.multiplier) times(MULTIPLIED_SPOTS, () => stream.weighted(rules.multiplier));
  },

  baccarat({ cards }) {
    const first = cards(4);
    const [player, banker] = [points([first[0], first[2]]), points([first[1], first[3]])];
    if (player >= 8 || banker >= 8) return;
    const drawsUpTo = player > 5 ? 5 : [3, 3, 4, 4, 5, 5, 6, 6, 2, 3][points(cards(1))];
    if (banker <= drawsUpTo) cards(1);
  },

  draw({ rules: { kind, options }, stream }) {
    if (kind === "dice") return times(options.dice, () => stream.die(options.faces));
    if (kind === "balls") return stream.shuffle(oneTo(options.balls), options.drawn);
    const shoe = CARDS.map(() => options.decks);
    return times(52 * options.decks, () => stream.card(shoe));
  },

  "dragon-tiger": ({ cards }) => cards(2),
  blackjack: ({ cards, whileListed }) => whileListed(() => cards(1)),
  "blackjack-unlimited": ({ cards, whileListed }) => whileListed(() => cards(1)),
  "casino-stud": ({ cards }) => cards(5 + 5),
  "casino-holdem": ({ cards }) => cards(2 + 2 + 5),
  "three-card-brag": ({ cards }) => cards(3 + 3),
  "big-draw"({ rules, stream, physical }) {
    const machine = oneTo(rules.balls).map(() => 1);
    times(rules.first_draw + rules.batch * rules.batch_prices.length, () => physical(() => stream.note(stream.take(machine) + 1)));
  },

  wonderland,
  backgammon: ({ stream, whileListed }) => whileListed(() => stream.die()),

  bura({ rules, stream, whileListed }) {
    const three = rules.variant === "three-card";
    if (three) stream.oneOf(["red", "black"]);
    whileListed(() => stream.shuffle(CARDS.filter(([rank]) => (three ? "TJQKA" : "6789TJQKA").includes(rank))));
  },

  dominoes: ({ stream, whileListed }) =>
    whileListed(() => stream.shuffle(times(7, (low) => times(7 - low, (step) => `${low}-${low + step}`)).flat())),
};

function wonderland(table: Table): void {
  const { rules, stream, physical } = table;
  const { numbers, wonder_spins: spins } = rules.wheel;
  const named = (kind: string, values: number[]): string[] => values.map((value) => `${kind}:${value}`);
  const wheel = {
    values: [...named("number", numbers.values), "magic-dice", ...named("wonder-spins", spins.values), "mystery"],
    weights: [...numbers.weights, rules.wheel.magic_dice, ...spins.weights, rules.wheel.mystery],
  };
  const { weights, batches, respins } = rules.mystery;
  const bonuses = {
    values: ["card-soldiers", "caterpillar", "respin"],
    weights: [weights.card_soldiers, weights.caterpillar, weights.respin],
  };
  let landed = physical(() => stream.weighted(wheel));
  while (landed === "mystery" && (landed = stream.weighted(bonuses)) === "respin") {
    stream.weighted(respins);
    landed = physical(() => stream.weighted(wheel));
  }
  const batch = (): number[] => batches[stream.die(batches.length) - 1];
  const [kind, count] = landed.split(":");
  if (kind === "card-soldiers") stream.shuffle(batch());
  if (kind === "caterpillar") stream.oneOf(batch());
  if (kind === "magic-dice") magicDice(rules.magic_dice.rows, table);
  if (kind === "wonder-spins") wonderSpins(rules.wonder_spins, Number(count), table);
}

function magicDice(rows: Value[][], { stream, physical }: Table): void {
  let climbing = [true, true];
  for (const row of rows) {
    if (!climbing.includes(true)) break;
    climbing = climbing.map((climbs) => typeof row[Number(physical(() => stream.die())) - 1] === "string" && climbs);
  }
}

function wonderSpins(rules: Rules, left: number, { stream, physical }: Table): void {
  const characters: { name: string; sectors: number }[] = rules.characters;
  const names = characters.map((character) => character.name);
  const inner = { values: [...rules.boosts.values, "extra-spin"], weights: [...rules.boosts.weights, rules.extra_spin] };
  const outer = {
    values: [...names, "no-win", "drink-me", "eat-me"],
    weights: [...characters.map((character) => character.sectors), rules.no_win, rules.drink_me.sectors, rules.eat_me.sectors],
  };
  while (left > 0) {
    if (stream.weighted(inner) !== "extra-spin") {
      left--;
      stream.oneOf(names);
    }
    physical(() => stream.weighted(outer));
  }
}

export interface BetStreams {
  rules: Rules;
  spot: string;
  sale: Stream;
  /** Absent for a bet that never came to the draw. */
  own?: Stream;
  listsOwnDraws: boolean;
  shared: string[];
}

/** What a bet's own two streams yield, in the games that have such draws. */
export const BET_DRAWS: Record<string, (bet: BetStreams) => void> = {
  "big-draw"({ rules, spot, sale, own }) {
    if (spot === "mini-draw") return sale.shuffle(oneTo(rules.balls), 9);
    if (spot !== "ticket") return sale.shuffle(rules.boost_boxes);
    sale.shuffle(oneTo(rules.balls), 15);
    own?.shuffle(rules.prizes.map(Number));
  },

  wonderland({ own, listsOwnDraws, shared }) {
    const choices = shared.includes("card-soldiers") ? ["suit:c", "suit:d", "suit:h", "suit:s"] : ["die:red", "die:white"];
    if (listsOwnDraws) own?.oneOf(choices);
  },
};
