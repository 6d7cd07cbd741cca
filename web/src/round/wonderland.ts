import { type Content, html, paragraph } from "../shared/dom.ts";
import { count, spot, titled } from "../shared/words.ts";
import { chip, die } from "./pieces.ts";
import { type Scene, decisionsOf, headline, pieces } from "./scene.ts";

interface Die {
  face: number;
  cell: string;
  award: number;
}

/** Has one of these. */
interface Step {
  wheel?: string;
  mystery?: string;
  respin?: { by: number; multiplier: number };
  caterpillar?: number;
  soldiers?: Record<"clubs" | "diamonds" | "hearts" | "spades", number>;
  bonus_wheel?: { spins: number; characters: { name: string; value: string }[] };
  boost?: { by: string; character: string; value: string };
  extra_spin?: number;
  outer?: { sector: string; total: string; spins_left: number };
  grid?: { top: number };
  roll?: Record<"red" | "white", Die>;
}

interface Spin {
  steps: Step[];
  multiplier: number;
  choice: string;
  capped: boolean;
}

function climb(colour: string, { face, cell, award }: Die): Content {
  const adds = cell.startsWith("up+") ? `, and adds ${cell.slice(3)}` : "";
  return cell !== "" && pieces([die(face), paragraph(`The ${colour} die ${award > 0 ? `wins ${award} to 1` : `goes up${adds}`}.`)]);
}

function told(step: Step, choice: string): Content {
  const { wheel, mystery, respin, caterpillar, soldiers, bonus_wheel: bonus, boost, extra_spin: left, outer, grid, roll } = step;
  if (wheel) return `The wheel stops on ${spot(wheel)}.`;
  if (mystery) return `The Mystery is ${mystery === "respin" ? "a respin" : `the ${titled(mystery)}`}.`;
  if (respin) return `It multiplies by ${respin.by}, so wins are now ×${respin.multiplier}.`;
  if (caterpillar) return `Every stake is multiplied by ${caterpillar}.`;
  if (soldiers) {
    const suits = Object.entries(soldiers).map(([suit, by]) => chip(`${titled(suit)} ×${by}`, choice === `suit:${suit[0]}` ? "hit" : undefined));
    return ["Every stake is multiplied by the chosen suit’s number.", pieces(suits)];
  }
  if (bonus) {
    const characters = bonus.characters.map(({ name, value }) => chip(`${titled(name)} ${value}`));
    return [`The bonus starts with ${count(bonus.spins, "spin")}, and these values.`, pieces(characters)];
  }
  if (boost) return `${titled(boost.character)} is boosted by ${boost.by}, to ${boost.value}.`;
  if (left !== undefined) return `An extra spin, so ${left} are left.`;
  if (outer) return `The bonus wheel stops on ${titled(outer.sector)}. The total is ×${outer.total}.`;
  if (grid) return `Two dice climb a grid, whose top pays ${grid.top} to 1.`;
  return roll && ["The dice are rolled.", climb("red", roll.red), climb("white", roll.white)];
}

export function wonderland({ steps, multiplier, choice, capped }: Spin, scene: Scene): Content {
  const landed = steps.flatMap((step) => (step.mystery ? titled(step.mystery) : step.wheel ? spot(step.wheel) : [])).at(-1);
  return [
    headline(`${landed}${multiplier > 1 ? `, with respins of ×${multiplier}` : ""}`),
    steps.length === 1 ? paragraph(told(steps[0], choice)) : html("ol", {}, steps.map((step) => html("li", {}, told(step, choice)))),
    capped && paragraph("The win reached the most that one player is paid in a round."),
    decisionsOf(scene, 0),
  ];
}
