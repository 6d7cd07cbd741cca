// What Bura, backgammon and dominoes share: the result, the pot, and the match hand by hand.

import { sum } from "../shared/amounts.ts";
import { type Content, folded, html, paragraph } from "../shared/dom.ts";
import { count } from "../shared/words.ts";
import { type Scene, decided, headline } from "./scene.ts";

interface Standing {
  target: number;
  scores: number[];
  hand: number;
  pot: string;
  rake: string;
  currency: string;
  winner?: number;
  ending: string;
}

export interface MatchView {
  standing: Standing;
  last_hand?: { winner?: number; points: number; how: string };
}

/** What differs between the games. */
export interface MatchGame<View extends MatchView> {
  /** How a hand can end, in words. */
  endings: Record<string, string>;
  /** Whether the last hand was played to its end. */
  hasEnded(view: View): boolean;
  ended(hand: NonNullable<View["last_hand"]>, scene: Scene): Content;
  unfinished(view: View, scene: Scene): Content;
}

export const side = ({ viewer, seats }: Scene, seat: number): string =>
  seats.includes(seat) ? viewer : seats.length > 0 ? "Opponent" : `Seat ${seat + 1}`;

const score = (scene: Scene, { scores }: Standing): string =>
  (scene.seats[0] === 1 ? [1, 0] : [0, 1]).map((seat) => `${side(scene, seat)} ${scores[seat]}`).join(", ");

function result(scene: Scene, standing: Standing): Content {
  const { winner, ending, target, pot, rake, currency } = standing;
  const points = `First to ${target}: ${score(scene, standing)}.`;
  if (winner === undefined) return [headline("No winner"), paragraph(points)];
  const loser = side(scene, 1 - winner);
  return [
    headline(`${side(scene, winner)} won the match`),
    paragraph(points, ending === "resigned" && ` ${loser} resigned.`, ending === "forfeit" && ` ${loser} ran out of time.`),
    paragraph(`The pot of ${pot}, less the house’s ${rake}, pays ${sum([pot], [rake])} ${currency}.`),
  ];
}

export function match<View extends MatchView>(game: MatchGame<View>): (view: View, scene: Scene) => Content {
  return (last, scene) => {
    const views = [...scene.hands.map((hand) => Object.values(hand.outcome)[0] as View), last];
    const hand = (view: View, at: number): Content => {
      const isLast = view === last;
      const ended = !isLast || game.hasEnded(view) ? view.last_hand : undefined;
      const taken = ended?.winner === undefined ? "a tie" : `${side(scene, ended.winner)} scored ${ended.points}`;
      const moves = scene.decisions.slice(scene.hands[at - 1]?.actions ?? 0, scene.hands[at]?.actions);
      const listed = moves.map((move) => html("li", {}, `${side(scene, move.seat ?? 0)}: ${decided(move)}`));
      return html("section", {},
        headline(`Hand ${isLast ? view.standing.hand : at + 1}${ended ? `: ${taken}` : ", not played out"}`),
        paragraph(ended && `${game.endings[ended.how] ?? ended.how}. `, `Score: ${score(scene, view.standing)}.`),
        ended ? game.ended(ended, scene) : game.unfinished(view, scene),
        moves.length > 0 && folded(count(moves.length, "move"), html("ol", {}, listed)));
    };
    return [result(scene, last.standing), views.map(hand)];
  };
}
