import { type Content, html } from "../shared/dom.ts";
import { card } from "./pieces.ts";
import { type Scene, decisionsOf, group, groups, headline, seatName } from "./scene.ts";

interface Hand {
  cards: string[];
  points: number;
  soft: boolean;
  blackjack: boolean;
  doubled: boolean;
  result: string;
}

interface Seat {
  seat: number;
  hands: Hand[];
  insured: boolean;
}

const RESULTS: Record<string, string> = { win: "wins", push: "ties", lose: "loses", surrender: "given up" };

const total = ({ points, soft, blackjack }: Hand): string =>
  blackjack ? "blackjack" : points > 21 ? `${points}, bust` : `${soft ? "soft " : ""}${points}`;

export function blackjack({ seats, dealer, phase }: { seats: Seat[]; dealer: Hand; phase: string }, scene: Scene): Content {
  const hand = (each: Hand, at: number, all: Hand[]): Content => {
    const name = `${each.doubled ? "Doubled hand" : "Hand"}${all.length > 1 ? ` ${at + 1}` : ""}`;
    return group(`${name}: ${total(each)}${each.result && `, ${RESULTS[each.result]}`}`, each.cards.map(card), each.result === "win");
  };
  const nameOf = (seat: number): string => (scene.rules.seats ? seatName(scene, seat) : scene.seats.length ? scene.viewer : "All players");
  const place = ({ seat, hands, insured }: Seat): Content =>
    html("section", {}, headline(nameOf(seat) + (insured ? ", insured" : "")), groups(hands.map(hand)), decisionsOf(scene, seat));
  const isOwn = ({ seat }: Seat): boolean => scene.seats.includes(seat);
  return [
    headline(phase === "over" ? `The dealer has ${total(dealer)}` : "The dealer has not played"),
    groups(group("Dealer", dealer.cards.map(card))),
    seats.filter(isOwn).map(place),
    seats.filter((seat) => !isOwn(seat)).map(place),
  ];
}
