import { type Content, svg } from "../shared/dom.ts";
import { chip } from "./pieces.ts";
import { type Scene, group, groups, headline } from "./scene.ts";

interface Spin {
  pocket: string;
  colour: string;
  inner?: number;
  lucky: { pocket: string; multiplier: number }[];
}

const SINGLE_ZERO = "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26";
const DOUBLE_ZERO = "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2";
const REDS = "1 3 5 7 9 12 14 16 18 19 21 23 25 27 30 32 34 36".split(" ");

const fill = (pocket: string): string => (Number(pocket) === 0 ? "#12834a" : REDS.includes(pocket) ? "#b8141f" : "#161616");

/** A wheel, turned so that the ball's pocket is at the top. */
function wheel(order: string, pocket: string): Element {
  const pockets = order.split(" ");
  const half = Math.PI / pockets.length;
  const [x, y] = [96 * Math.sin(half), -96 * Math.cos(half)];
  const label = { fill: "#fff", "text-anchor": "middle", "font-weight": 700 };
  const sectors = pockets.map((name, at) =>
    svg("g", { transform: `rotate(${((at - pockets.indexOf(pocket)) * 360) / pockets.length})` },
      svg("path", { d: `M0 0L${-x} ${y}A96 96 0 0 1 ${x} ${y}Z`, fill: fill(name), stroke: "#d9b862", "stroke-width": 0.5 }),
      svg("text", { ...label, y: -84, "font-size": 8.5 }, name)));
  return svg("svg", { class: "wheel", viewBox: "-102 -102 204 204", role: "img", "aria-label": `pocket ${pocket}` },
    svg("circle", { r: 102, fill: "#5b3417" }),
    sectors,
    svg("circle", { r: 62, fill: "#5b3417", stroke: "#d9b862" }),
    svg("circle", { r: 38, fill: fill(pocket), stroke: "#d9b862", "stroke-width": 2 }),
    svg("text", { ...label, y: 13, "font-size": 38 }, pocket),
    svg("circle", { cy: -71, r: 5, fill: "#fff" }));
}

export function roulette({ pocket, colour, inner, lucky }: Spin, { rules }: Scene): Content {
  const chips = lucky.map((each) => chip(`${each.pocket} ×${each.multiplier}`, each.pocket === pocket ? "hit" : undefined));
  return [
    headline(`${pocket}, ${colour}`),
    groups(
      wheel(rules.wheel === "double-zero" ? DOUBLE_ZERO : SINGLE_ZERO, pocket),
      inner !== undefined && group("With the inner wheel, for spread bets", [chip(`${pocket} + ${inner} = ${Number(pocket) + inner}`)]),
      group("Lucky numbers", chips)),
  ];
}
