import { type Content, folded, html, paragraph } from "../shared/dom.ts";
import { count } from "../shared/words.ts";
import { ball, chip } from "./pieces.ts";
import { type Scene, decisionsOf, group, groups, headline, pieces } from "./scene.ts";

interface Ticket {
  boxes: { number: number; prize: string }[];
  own_box: string;
  prizes: { amount: string; out: boolean }[];
  balls_played: number;
  opened: number;
  multiplier: number;
  state: string;
}

interface Draw {
  balls: number[];
  ticket?: Ticket;
  cards: { numbers: number[]; lines: number }[];
}

function ending({ state, boxes, own_box, multiplier }: Ticket, needed: number): string {
  const [how, box] = state.split(":");
  const times = `times ${multiplier}`;
  switch (how) {
    case "lost":
      return `A win takes ${needed}, and no more balls could bring that.`;
    case "stop":
      return `A win takes ${needed}, and the ticket stopped without buying more balls.`;
    case "deal":
      return `Deal: the average of the closed boxes, ${times}.`;
    case "no-deal":
      return `No Deal: the ticket’s own box held ${own_box}, ${times}.`;
    case "swap":
      return `The swap for box ${box} found ${boxes[Number(box) - 1].prize}, ${times}.`;
    case "all-opened":
      return `That leaves the ticket’s own box, which held ${own_box}, ${times}.`;
    default:
      return "The ticket was not played to its end.";
  }
}

const box = (number: number, isHit: boolean, note?: Content): Element =>
  html("span", { class: isHit ? "box hit" : "box" }, String(number), html("small", {}, note ?? (isHit && "✓")));

export function bigDraw({ balls, ticket, cards }: Draw, scene: Scene): Content {
  if (!ticket) return [headline(count(balls.length, "ball")), groups(group("In the order drawn", balls.map((number) => ball(number))))];

  const { first_draw: free, multipliers } = scene.rules as { first_draw: number; multipliers: number[] };
  const [played, unbought] = [balls.slice(0, ticket.balls_played), balls.slice(ticket.balls_played)];
  const onTicket = (number: number): Element => ball(number, ticket.boxes.some((each) => each.number === number));
  const swapped = ticket.boxes[Number(ticket.state.split(":")[1]) - 1]?.number;
  const boxes = ticket.boxes.map(({ number, prize }) => box(number, played.includes(number), prize === "" ? "closed" : number === swapped ? prize : html("s", {}, prize)));
  const mini = ({ numbers, lines }: Draw["cards"][0], at: number): Content => {
    const cells = numbers.map((number) => box(number, balls.slice(0, free).includes(number)));
    return group(`Card ${at + 1}: ${count(lines, "line")}`, [html("div", { class: "boxes nine" }, cells)], lines > 0);
  };
  return [
    headline(`${ticket.opened} of ${ticket.boxes.length} boxes opened`),
    paragraph(ending(ticket, multipliers.findIndex((multiplier) => multiplier > 0))),
    groups(
      group("The ticket. A ball opens its box, and that prize can no longer be won", [html("div", { class: "boxes" }, boxes)]),
      group(`The ${free} balls that came with it`, played.slice(0, free).map(onTicket)),
      group("The extra balls that were bought", played.slice(free).map(onTicket))),
    decisionsOf(scene, 0),
    folded("The prizes", pieces(ticket.prizes.map(({ amount, out }) => chip(amount, out ? "out" : undefined)))),
    unbought.length > 0 &&
      paragraph(`The table drew ${count(unbought.length, "more ball")} for those who bought them. This ticket did not, so they do not count.`),
    cards.length > 0 && html("section", {}, headline(`Mini Draw, on the first ${free} balls`), groups(cards.map(mini))),
  ];
}
