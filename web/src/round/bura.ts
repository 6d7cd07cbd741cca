import type { Content } from "../shared/dom.ts";
import { type MatchView, match, side } from "./match.ts";
import { card, chip, faceDown } from "./pieces.ts";
import { type Scene, group, groups } from "./scene.ts";

interface Trick {
  leader: number;
  lead: string[];
  answer: string[];
  taker: number;
}

interface View extends MatchView {
  trump: string;
  cards: string[];
  last_trick?: Trick;
  last_hand?: MatchView["last_hand"] & { shown: { seat: number; cards: string[]; card_points: number }[]; last_trick?: Trick };
}

function trick({ leader, lead, answer, taker }: Trick, scene: Scene): Content {
  return groups(
    group(`Last lead: ${side(scene, leader)}`, lead.map(card), taker === leader),
    group(`Answer: ${side(scene, 1 - leader)}`, answer.length > 0 ? answer.map(card) : lead.map(faceDown), taker !== leader));
}

export const bura = match<View>({
  endings: {
    refused: "An offer to raise was refused",
    bura: "A Bura was shown",
    "royal-bura": "A Royal Bura was shown",
    claim: "A claim was made, which wins with 31 card points and loses with fewer",
    "last-trick": "The cards ran out, and the last trick decided",
    counted: "The cards were played out and counted",
  },
  hasEnded: (view) => view.standing.ending === "played",
  ended: ({ shown, last_trick, winner }, scene) => [
    last_trick && trick(last_trick, scene),
    groups(shown.map(({ seat, cards, card_points }) => group(`${side(scene, seat)}: ${card_points} card points`, cards.length > 0 ? cards.map(card) : [chip("no tricks")], seat === winner))),
  ],
  unfinished: ({ trump, cards, last_trick }, scene) => [
    groups(group("Trumps", trump ? [card(trump)] : []), group(`Held: ${scene.viewer}`, cards.map(card))),
    last_trick && trick(last_trick, scene),
  ],
});
