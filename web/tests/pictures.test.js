// What each game's picture says. The rounds are the released proofs, and the worked examples of `docs/games`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { buildSync } from "esbuild";
import { parse } from "smol-toml";

import { BROWSERS, RELEASED, ROOT, cutcard, proofsIn } from "./harness.js";
import { open, written } from "./verifier-page.js";

const released = proofsIn(join(RELEASED, "proofs"));
const upTo = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at).join(" ");

let verifier;
before(async () => (verifier = await open(BROWSERS[0])));
after(() => verifier.browser.close());

test("a round is told with its winner, its totals and its hands", async () => {
  await verifier.page.goto(written("--key", join(RELEASED, "data/keys/public.key")));
  for (const [ruleset, says] of Object.entries({
    baccarat: /^Banker wins, 5 to 2.*Player: 2.*Banker: 5/s,
    "dragon-tiger": /^Dragon wins/,
    "roulette-spread": /^10, black.*10 \+ 16 = 26/s,
    "roulette-quantum": /^21, red.*34 ×100/s,
    "sic-bo-multiplier": /^Total 7: small.*Double 3 ×3/s,
    "draw-dice": /^Total 11/,
    blackjack: /^The dealer has 20.*You \(seat 1\)\s+Doubled hand: 26, bust, loses.*Seat 2\s+Hand 1: 20, ties.*Hand 2: 27, bust, loses/s,
    "casino-holdem": /^You folded.*You: pair.*The board.*Dealer: high card/s,
    "three-card-brag": /^The player’s hand wins/,
    "big-draw": /^6 of 15 boxes opened\s+A win takes 7.*15 more balls.*do not count/s,
    wonderland: /^Number 1\s+The wheel stops on Number 1/,
    "bura-5": /^You won the match\s+First to 3: You 5, Opponent 2.*Hand 1.*Hand 2.*Hand 3: You scored 3.*You: 99 card points/s,
    "backgammon-georgian": /^Opponent won the match.*Hand 2: Opponent scored 1.*You \(white\): 11 borne off/s,
    dominoes: /^Opponent won the match\s+First to 75: You 50, Opponent 75.*Opponent scored 55.*You: 53 pips left.*Hand 3, not played out/s,
  })) {
    assert.match((await verifier.paste(released[ruleset])).round, says);
  }
});

test("The Big Draw shows only the balls that the ticket played", async () => {
  await verifier.paste(released["big-draw"]);
  const balls = await verifier.page.$$eval(".ball", (balls) => balls.map((ball) => ball.textContent));
  assert.deepEqual(balls, released["big-draw"].draws.slice(0, 20));
  assert.equal((await verifier.page.$$(".ball.hit")).length, 6);
});

test("the rare turns of a round are told in words", async () => {
  const { outputFiles } = buildSync({ entryPoints: [join(ROOT, "web/src/round/index.ts")], bundle: true, globalName: "round", write: false });
  await verifier.page.goto("about:blank");
  await verifier.page.evaluate(`${outputFiles[0].text}; globalThis.round = round; 0`);
  const tickets = `${upTo(1, 8)} ${upTo(16, 42)} ${upTo(1, 15)} 0.2 0.4 0.6 0.7 0.9 1.5 2.5 3 0.1 0.3 0.5 0.8 1 2 20 5`;
  for (const [ruleset, flags, draws, says] of [
    ["wonderland", "--bet number:1=5 --act suit:s", "mystery respin 3 mystery card-soldiers 3 10 2 7 5", /^Card Soldiers, with respins of ×3.*Spades ×5/s],
    ["wonderland", "--bet number:1=5", "mystery caterpillar 3 7", /^Caterpillar.*multiplied by 7/s],
    ["wonderland", "--bet wonder-spins:2=1", "wonder-spins:2 10 queen queen extra-spin queen 2 hatter eat-me", /Queen is boosted by 10, to 35.*Eat Me\. The total is ×91/s],
    ["wonderland", "--bet magic-dice=1 --act die:red", "magic-dice 4 1 2 6", /red die goes up, and adds 2.*white die wins 5 to 1.*red die wins 17 to 1/s],
    ["big-draw", "--bet ticket=1 --act no-deal", tickets, /^8 of 15 boxes opened.*own box held 5\.00, times 2/s],
    ["big-draw", "--bet ticket=1 --act buy --act buy --act buy --act swap:15", tickets, /box 15 found 20\.00, times 2.*extra balls that were bought/s],
    ["sic-bo", "--bet small=1", "2 2 2", /^Total 6: a triple/],
  ]) {
    const { outcome } = JSON.parse(cutcard("settle", ruleset, flags.split(" "), "--draws", draws, "--json"));
    const scene = { rules: parse(released[ruleset].ruleset), viewer: "You", seats: [0], decisions: [], hands: [] };
    const told = await verifier.page.evaluate((json) => globalThis.round.drawRound(...JSON.parse(json)).textContent, JSON.stringify([outcome, scene]));
    assert.match(told, says);
  }
});
