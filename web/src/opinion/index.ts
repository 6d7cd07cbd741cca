// A second opinion on the commitment, the hashed cuts, the key and the draws. It was written from `docs/fairness.md`,
// and shares no code with the service or with `verify`.

import type { Proof } from "../shared/proof.ts";
import { readRules } from "../shared/rules.ts";
import { BET_DRAWS, GAMES } from "./games.ts";
import { CARDS, Stream, type Value, fromHex, hmac, lines, sha256, times, utf8 } from "./stream.ts";

export interface Opinion {
  state: "agrees" | "objects" | "abstains";
  says: string;
}

function keyFor(proof: Proof, purpose: string): Promise<string> {
  const openings = purpose.startsWith("sale/") ? [] : proof.openings;
  return hmac(proof.server_seed, lines("cutcard/v1/key", proof.commitment, purpose, ...proof.cuts, ...openings));
}

async function objectionToKey(proof: Proof): Promise<string | undefined> {
  const { origin, table, round, shoe, server_seed: seed, cuts, openings, key } = proof;
  const ruleset = await sha256(utf8(proof.ruleset));
  if (proof.commitment !== (await sha256(lines("cutcard/v1/commitment", origin, table, String(round), ruleset, shoe, seed)))) {
    return "The seed, the rules and the shoe do not hash to the commitment.";
  }
  if (key === null) return proof.void === undefined ? "There is no key, but the round was not void." : undefined;
  const closed = cuts.filter((cut) => !cut.startsWith("seed:"));
  if (closed.length !== openings.length) return "The cuts and their openings differ in number.";
  for (const [at, cut] of closed.entries()) {
    if (cut.startsWith("sha256:") && cut !== `sha256:${await sha256(fromHex(openings[at]))}`) return `Opening ${at + 1} does not hash to its cut.`;
  }
  return key === (await keyFor(proof, "draw")) ? undefined : "The seed and the cuts give another key.";
}

async function objectionToDraws(proof: Proof): Promise<string | undefined> {
  const rules = readRules(proof.ruleset);
  if (!Object.hasOwn(GAMES, rules.game) || rules.engine !== 1) throw new RangeError("it does not know how this game draws");
  const stream = new Stream(await keyFor(proof, "draw"));
  const shoe = proof.shoe === "-" ? CARDS.map(() => 1) : Array.from(proof.shoe, Number);
  const whileListed = (draw: () => void): void => {
    while (stream.drawn.length < proof.draws.length && !proof.reported) draw();
  };
  const reported = proof.reported?.slice();
  if (reported && proof.key !== null && proof.void !== undefined) throw new RangeError("the dealer did not finish it");
  const physical = (draw: () => Value): string => {
    const value = reported ? reported.shift() : draw();
    if (value === undefined) throw new RangeError("too few draws are reported");
    return String(value);
  };
  const cards = (count: number): string[] => times(count, () => physical(() => stream.card(shoe)));
  if (proof.key !== null) GAMES[rules.game]({ rules, stream, whileListed, physical, cards });
  const lists: [string, string[], string[]][] = [["Draw", proof.draws, stream.drawn]];

  for (const [at, { id = String(at + 1), spot, refund, sale_draws: sold = [], draws = [] }] of proof.bets.entries()) {
    const streamOf = async (purpose: string): Promise<Stream> =>
      new Stream(await keyFor(proof, `${purpose}/${await sha256(lines(proof.operator ?? "local", id))}`));
    const [sale, own] = Object.hasOwn(BET_DRAWS, rules.game) ? await Promise.all(["sale", "draw"].map(streamOf)) : [];
    const stands = proof.key !== null && refund !== "cancelled";
    if (sale) BET_DRAWS[rules.game]({ rules, spot, sale, own: stands ? own : undefined, listsOwnDraws: draws.length > 0, shared: stream.drawn });
    lists.push([`Bet ${at + 1}’s sale draw`, sold, sale?.drawn ?? []], [`Bet ${at + 1}’s draw`, draws, own?.drawn ?? []]);
  }
  for (const [whose, listed, found] of lists) {
    const at = times(Math.max(listed.length, found.length), (index) => listed[index] === found[index]).indexOf(false);
    if (at >= 0) return `${whose} ${at + 1} is ${listed[at] ?? "missing"} in the proof, but ${found[at] ?? "none"} by its key.`;
  }
  return undefined;
}

export async function secondOpinion(proof: Proof): Promise<Opinion> {
  if (!crypto.subtle) return { state: "abstains", says: "It runs only on a page that is opened from a file or over https." };
  try {
    const objection = (await objectionToKey(proof)) ?? (await objectionToDraws(proof));
    return objection ? { state: "objects", says: objection } : { state: "agrees", says: "It finds the same commitment, key and draws." };
  } catch (error) {
    return { state: "abstains", says: `It cannot follow this proof: ${error instanceof RangeError ? error.message : "its ruleset is malformed"}.` };
  }
}
