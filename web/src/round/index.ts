// Draws a round as it was played, from its outcome. The verifier and the back office both do so here.

import { type Content, html } from "../shared/dom.ts";
import { backgammon } from "./backgammon.ts";
import { bigDraw } from "./big-draw.ts";
import { blackjack } from "./blackjack.ts";
import { bura } from "./bura.ts";
import { dominoes } from "./dominoes.ts";
import { baccarat, dragonTiger, plainDraw, sicBo } from "./draws.ts";
import { poker } from "./poker.ts";
import { roulette } from "./roulette.ts";
import type { Outcome, Scene } from "./scene.ts";
import { wonderland } from "./wonderland.ts";

/** By the fields of `Outcome` in `outcome.proto`. Each picture declares its own game's message. */
const PICTURES: Record<string, (outcome: never, scene: Scene) => Content> = {
  roulette,
  sic_bo: sicBo,
  baccarat,
  dragon_tiger: dragonTiger,
  draw: plainDraw,
  blackjack,
  big_draw: bigDraw,
  casino_stud: poker,
  casino_holdem: poker,
  three_card_brag: poker,
  wonderland,
  bura,
  backgammon,
  dominoes,
};

/** Nothing for a round that was never drawn, or of a game that has no picture. */
export function drawRound(outcome: Outcome | undefined, scene: Scene): Content {
  const game = Object.keys(PICTURES).find((name) => outcome?.[name]);
  return game && html("section", { class: "felt", "aria-label": "The round as it was played" }, PICTURES[game](outcome?.[game] as never, scene));
}
