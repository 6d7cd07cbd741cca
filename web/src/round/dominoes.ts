import type { Content } from "../shared/dom.ts";
import { count } from "../shared/words.ts";
import { type MatchView, match, side } from "./match.ts";
import { tile } from "./pieces.ts";
import { group, groups } from "./scene.ts";

interface Layout {
  line: string[];
  spinner?: number;
  up: string[];
  down: string[];
  count: number;
}

interface View extends MatchView {
  tiles: string[];
  layout?: Layout;
  last_hand?: MatchView["last_hand"] & { left: { tiles: string[]; pips: number }[]; layout: Layout };
}

function table({ line, spinner = 0, up, down, count }: Layout): Content {
  return groups(
    group(`The line, whose ends count ${count}`, line.map(tile)),
    group(`Up from the ${line[spinner]}`, up.map(tile)),
    group(`Down from the ${line[spinner]}`, down.map(tile)));
}

export const dominoes = match<View>({
  endings: { out: "The last tile was laid, which scores the other side’s pips", riba: "Nobody could lay, so the pips were counted" },
  // A count of the ends can win the match in the middle of a hand.
  hasEnded: (view) => JSON.stringify(view.layout) === JSON.stringify(view.last_hand?.layout),
  ended: ({ layout, left }, scene) => [
    table(layout),
    groups(left.map(({ tiles, pips }, seat) => group(`${side(scene, seat)}: ${count(pips, "pip")} left`, tiles.map(tile)))),
  ],
  unfinished: ({ layout, tiles }, scene) => [layout && table(layout), groups(group(`Held: ${scene.viewer}`, tiles.map(tile)))],
});
