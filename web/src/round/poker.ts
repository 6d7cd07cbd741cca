import { type Content, paragraph } from "../shared/dom.ts";
import { spaced } from "../shared/words.ts";
import { card, faceDown } from "./pieces.ts";
import { type Scene, decisionsOf, group, groups, headline } from "./scene.ts";

interface Hand {
  cards: string[];
  face_down: number;
  name: string;
  best: string[];
}

interface Deal {
  player: Hand;
  dealer: Hand;
  board: string[];
  showdown: string;
  decision: string;
}

const SHOWDOWNS: Record<string, string> = {
  player: "The player’s hand wins",
  dealer: "The dealer’s hand wins",
  tie: "The hands tie",
  unqualified: "The dealer does not qualify",
  "": "No showdown",
};

export function poker(deal: Deal, scene: Scene): Content {
  const folded = deal.decision === "fold";
  const hand = (side: "player" | "dealer", who: string): Content => {
    const { cards, face_down, name, best } = deal[side];
    const shown = [...cards.map(card), ...Array.from({ length: face_down }, faceDown)];
    return groups(
      group(name ? `${who}: ${spaced(name)}` : who, shown, !folded && deal.showdown === side),
      deal.board.length > 0 && group("Best five, with the board", best.map(card)));
  };
  return [
    headline(folded ? `${scene.viewer} folded` : SHOWDOWNS[deal.showdown]),
    folded && paragraph("A fold gives up the ante, whatever the cards turn out to be."),
    hand("player", scene.seats.length > 0 ? scene.viewer : "Player"),
    deal.board.length > 0 && groups(group("The board", deal.board.map(card))),
    hand("dealer", "Dealer"),
    decisionsOf(scene, 0),
  ];
}
