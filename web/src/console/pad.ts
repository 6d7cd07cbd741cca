// The dealer's pad: runs one table from the keyboard. Each key acts on the round that is shown, by its number.

import { type Content, html, paragraph } from "../shared/dom.ts";
import { mayBePaused, pause, resume, runs, voidRound } from "./actions.ts";
import type { Round, Table } from "./messages.ts";
import { isOver, openStakes, phase, picture } from "./rounds.ts";
import { Refused, call, change } from "./service.ts";
import { type View, alertLine, button, fill, link, live, title, told } from "./view.ts";

interface Key {
  letter: string;
  name: string;
  works(table: Table): boolean;
  act(table: Table, openings: string[]): Promise<void>;
}

const named = ({ id, round }: Table): object => ({ table: id, round: round.number });

// Drawing needs betting closed first, so that a key pressed twice cannot draw the next round too.
const KEYS: Key[] = [
  { letter: "c", name: "Close betting", works: ({ round }) => round.phase === "PHASE_BETTING", act: (table) => change("CloseBetting", named(table)) },
  { letter: "d", name: "Draw", works: ({ round }) => round.phase === "PHASE_CLOSED", act: (table, openings) => change("Draw", { ...named(table), openings }) },
  { letter: "v", name: "Void", works: ({ round }) => !isOver(round), act: (table) => voidRound(table.round) },
  { letter: "p", name: "Pause", works: (table) => !isOver(table.round) && !table.settings.paused, act: pause },
  { letter: "r", name: "Resume", works: mayBePaused, act: resume },
];

const needsOpenings = (round: Round): boolean => round.phase === "PHASE_CLOSED" && round.cuts.some((cut) => !cut.startsWith("seed:"));

/** The round in play if it is drawn, and otherwise the one before. */
async function latestResult(current: Round): Promise<Content> {
  const before = Number(current.number) - 1;
  const round = current.outcome || before === 0 ? current : (await call("GetRound", { table: current.table, round: before })).round;
  const heading = html("h2", {}, link("round", { table: round.table, round: round.number }, `Round ${round.number}`), `: ${phase(round).toLowerCase()}`);
  return (round.outcome || isOver(round)) && [heading, await picture(round)];
}

export const padView: View = async ({ me, asked, signal }) => {
  const id = asked.get("table") ?? "";
  let { table } = await call("GetTable", { table: id });
  if (!runs(me, table)) throw new Refused("only a backend’s or an admin’s key of the table’s owner can run it", 403);

  const [state, result, trouble, stakes] = [html("div", { class: "panel state", role: "status" }), html("div"), alertLine(), openStakes()];
  const typed = html("input", { autocomplete: "off", autocapitalize: "off" });
  const openings = html("label", { hidden: true }, "The openings of its cuts, in hex and with spaces between. Enter draws", typed);
  let [isBusy, refreshes] = [false, 0];

  async function refresh(): Promise<void> {
    const turn = ++refreshes;
    const fresh = (await call("GetTable", { table: id })).table;
    const [open, latest] = await Promise.all([stakes(fresh.round), latestResult(fresh.round)]);
    if (turn !== refreshes) return;
    table = fresh;
    fill(state, [html("h2", {}, `Round ${table.round.number}: ${phase(table.round).toLowerCase()}`), paragraph(open), table.updating && paragraph("A change waits for the next round.")]);
    fill(result, latest);
    openings.hidden = !needsOpenings(table.round);
    KEYS.forEach((key, at) => (buttons[at].disabled = !key.works(table)));
  }

  async function press(key: Key): Promise<void> {
    if (isBusy || !key.works(table)) return;
    if (key.letter === "d" && !openings.hidden && typed.value.trim() === "") return typed.focus();
    isBusy = true;
    fill(trouble, false);
    try {
      await key.act(table, openings.hidden ? [] : typed.value.trim().split(/\s+/));
      typed.value = "";
      typed.blur();
      await refresh();
    } catch (error) {
      fill(trouble, told(error));
    }
    isBusy = false;
  }

  const buttons = KEYS.map((key) =>
    button([html("kbd", {}, key.letter.toUpperCase()), ` ${key.name}`], () => press(key), { "aria-keyshortcuts": key.letter, class: key.letter === "v" && "danger" }));
  const onKey = (event: KeyboardEvent): void => {
    const isTyping = event.target instanceof HTMLInputElement;
    const letter = isTyping ? event.target === typed && event.key === "Enter" && "d" : event.key.toLowerCase();
    const key = KEYS.find((each) => each.letter === letter);
    if (!key || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    void press(key);
  };
  addEventListener("keydown", onKey, { signal });
  return [title(`Dealer’s pad: ${id}`), live(signal, refresh), state, openings, html("div", { class: "keys" }, buttons), trouble, result];
};
