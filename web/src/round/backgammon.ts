import { type Content, paragraph, svg } from "../shared/dom.ts";
import { type MatchView, match, side } from "./match.ts";
import { type Scene, groups } from "./scene.ts";

interface Checkers {
  points: number[];
  bar: number;
  off: number;
}

interface View extends MatchView {
  checkers: Checkers[];
  last_hand?: MatchView["last_hand"] & { checkers: Checkers[] };
}

const COLOURS = [{ name: "white", fill: "#fff", ink: "#161616" }, { name: "black", fill: "#161616", ink: "#fff" }];
const MOST_DRAWN = 5;

/** One point, numbered from the near side's home at the bottom right, with up to one colour's checkers. */
function point(number: number, counts: number[]): Element {
  const isTop = number > 12;
  const column = isTop ? number - 13 : 12 - number;
  const x = 16 + 24 * column + (column >= 6 ? 16 : 0);
  const y = (depth: number): number => (isTop ? 4 + depth : 216 - depth);
  const stack = (height: number, colour: number): Content => {
    const { fill, ink } = COLOURS[colour];
    const checker = (_: unknown, at: number): Element => svg("circle", { cx: x, cy: y(10 + 19 * at), r: 9.5, fill, stroke: "#777" });
    const label = { x, y: y(10) + 4, fill: ink, "font-size": 11, "text-anchor": "middle" };
    return [Array.from({ length: Math.min(height, MOST_DRAWN) }, checker), height > MOST_DRAWN && svg("text", label, String(height))];
  };
  const spike = svg("path", { d: `M${x - 11} ${y(0)}H${x + 11}L${x} ${y(92)}Z`, fill: number % 2 ? "#8a3b22" : "#b98d55" });
  return svg("g", {}, spike, counts.map(stack));
}

/** The position from the viewer's side, or else from seat 0's. */
function board(checkers: Checkers[], scene: Scene): Content {
  const near = scene.seats[0] ?? 0;
  const seats = [near, 1 - near];
  const facing = (number: number): number => (scene.rules.variant === "long" ? ((number + 11) % 24) + 1 : 25 - number);
  const points = Array.from({ length: 24 }, (_, at) => point(at + 1, [checkers[near].points[at], checkers[1 - near].points[facing(at + 1) - 1]]));
  const tally = (seat: number, colour: number): string => {
    const { off, bar } = checkers[seat];
    return `${side(scene, seat)} (${COLOURS[colour].name}): ${off} borne off${bar > 0 ? `, ${bar} on the bar` : ""}. `;
  };
  return [
    groups(svg("svg", { class: "board", viewBox: "0 0 312 220", role: "img", "aria-label": "the last position" },
      svg("rect", { width: 312, height: 220, rx: 4, fill: "#e8d3a8", stroke: "#5b3417", "stroke-width": 8 }),
      svg("rect", { x: 148, width: 16, height: 220, fill: "#5b3417" }),
      points)),
    paragraph(seats.map(tally)),
  ];
}

export const backgammon = match<View>({
  endings: {
    refused: "An offer to raise was refused",
    oin: "All 15 checkers were borne off",
    mars: "Mars: the loser bore none off",
    "home-mars": "Home Mars: the loser had all at home, and bore none off",
    cox: "Cox: the loser bore none off, and was left far behind",
  },
  hasEnded: (view) => view.standing.ending === "played",
  ended: ({ checkers }, scene) => board(checkers, scene),
  unfinished: ({ checkers }, scene) => checkers.length > 0 && board(checkers, scene),
});
