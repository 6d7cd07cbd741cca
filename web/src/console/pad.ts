// The dealer's pad: runs one table from the keyboard. Each key acts on the round that is shown, by its number.

import { type Content, html, paragraph } from "../shared/dom.ts";
import { deals, isSetToPause, pause, resume, retract, runs, seesPlayers, voidRound } from "./actions.ts";
import type { Identity, Round, Table } from "./messages.ts";
import { isOver, openStakes, phase, picture } from "./rounds.ts";
import { Refused, call, change } from "./service.ts";
import { type View, alertLine, button, fill, link, live, title, told } from "./view.ts";

interface Key {
  letter: string;
  name: string;
  /** Whether this key of the API gets it at this table at all. */
  isFor(me: Identity, table: Table): boolean;
  works(table: Table): boolean;
  act(table: Table, typed: string[]): Promise<void>;
}

const named = ({ id, round }: Table): object => ({ table: id, round: round.number });

const either = (me: Identity, table: Table): boolean => runs(me, table) || deals(me, table);

// Drawing needs betting closed first, so that a key pressed twice cannot draw the next round too.
const KEYS: Key[] = [
  { letter: "c", name: "Close betting", isFor: either, works: ({ round }) => round.phase === "PHASE_BETTING", act: (table) => change("CloseBetting", named(table)) },
  { letter: "d", name: "Draw", isFor: either, works: ({ round }) => round.phase === "PHASE_CLOSED" && !round.awaited, act: (table, openings) => change("Draw", { ...named(table), openings }) },
  { letter: "y", name: "Confirm", isFor: deals, works: ({ round }) => round.awaited?.confirmation ?? false, act: (table) => change("ConfirmDraws", { ...named(table), count: table.round.dealt.length }) },
  { letter: "u", name: "Take back", isFor: deals, works: ({ round }) => round.awaited !== undefined && round.dealt.length > 0, act: (table) => retract(table.round) },
  { letter: "s", name: "New shoe", isFor: (me, table) => deals(me, table) && table.round.studio_shoe !== "", works: ({ round }) => /BETTING|PAUSED|WAITING/.test(round.phase), act: (table) => change("ChangeShoe", named(table)) },
  { letter: "v", name: "Void", isFor: runs, works: ({ round }) => !isOver(round), act: (table) => voidRound(table.round) },
  { letter: "p", name: "Pause", isFor: runs, works: (table) => !isOver(table.round) && !isSetToPause(table), act: pause },
  { letter: "r", name: "Resume", isFor: runs, works: isSetToPause, act: resume },
];

const needsOpenings = (round: Round): boolean => round.phase === "PHASE_CLOSED" && !round.awaited && round.cuts.some((cut) => !cut.startsWith("seed:"));

/** The round in play if it is drawn, and otherwise the one before. */
async function latestResult(me: Identity, current: Round): Promise<Content> {
  const before = Number(current.number) - 1;
  const round = current.outcome || before === 0 ? current : (await call("GetRound", { table: current.table, round: before })).round;
  const name = `Round ${round.number}`;
  const heading = html("h2", {}, seesPlayers(me) ? link("round", { table: round.table, round: round.number }, name) : name, `: ${phase(round).toLowerCase()}`);
  return (round.outcome || isOver(round)) && [heading, await picture(round)];
}

const wordsOf = (input: HTMLInputElement): string[] => input.value.split(/\s+/).filter((word) => word !== "");

export const padView: View = async ({ me, asked, signal }) => {
  const id = asked.get("table") ?? "";
  let { table } = await call("GetTable", { table: id });
  if (!either(me, table)) throw new Refused("only a backend’s or an admin’s key of the table’s owner can run it, or in a studio a dealer’s", 403);

  const [state, result, trouble, stakes] = [html("div", { class: "panel state", role: "status" }), html("div"), alertLine(), openStakes(me)];
  const [typed, drawn, dealer] = ["openings", "draws", "dealer"].map((name) => html("input", { name, autocomplete: "off", autocapitalize: "off" }));
  const openings = html("label", { hidden: true }, "The openings of its cuts, in hex and with spaces between. Enter draws", typed);
  const keys = KEYS.filter((key) => key.isFor(me, table));
  let [isBusy, refreshes] = [false, 0];

  async function refresh(): Promise<void> {
    const turn = ++refreshes;
    const fresh = (await call("GetTable", { table: id })).table;
    const [open, latest] = await Promise.all([stakes(fresh.round), latestResult(me, fresh.round)]);
    if (turn !== refreshes) return;
    table = fresh;
    const { round } = table;
    fill(state, [
      html("h2", {}, `Round ${round.number}: ${phase(round).toLowerCase()}`),
      paragraph(open),
      round.dealt.length > 0 && paragraph(`Reported: ${round.dealt.map((draw) => draw.value).join(" ")}`),
      round.shoe_is_low && paragraph("The shoe is low."),
      table.updating && paragraph("A change waits for the next round."),
    ]);
    fill(result, latest);
    openings.hidden = !needsOpenings(round);
    drawn.type = round.awaited?.face_down ? "password" : "text";
    keys.forEach((key, at) => (buttons[at].disabled = !key.works(table)));
  }

  async function send(act: () => Promise<void>): Promise<void> {
    isBusy = true;
    fill(trouble, false);
    await act().catch((error) => fill(trouble, told(error)));
    await refresh().catch((error) => fill(trouble, told(error)));
    isBusy = false;
  }

  async function press(key: Key): Promise<void> {
    if (isBusy || !key.works(table)) return;
    if (key.letter === "d" && !openings.hidden && typed.value.trim() === "") return typed.focus();
    await send(async () => {
      await key.act(table, openings.hidden ? [] : wordsOf(typed));
      typed.value = "";
      typed.blur();
      drawn.focus();
    });
    await reportLines();
  }

  // A scanner types faster than the service answers, so its lines queue. One that is refused takes the rest with it,
  // or they would each be taken for the card before.
  const lines: string[][] = [];
  async function reportLines(): Promise<void> {
    while (!isBusy && lines.length > 0) {
      await send(() =>
        change("ReportDraws", { ...named(table), first: table.round.dealt.length, draws: lines.shift(), dealer: dealer.value.trim() }).catch((error) => {
          lines.length = 0;
          throw error;
        }));
    }
  }

  /** The key that `event` presses. In the field of draws a letter is one only if it cannot be part of a draw. */
  function letterOf({ target, key }: KeyboardEvent): string | false {
    const letter = key.toLowerCase();
    if (target === drawn) return drawn.value === "" && !table.round.awaited?.faces.some((face) => face.toLowerCase().startsWith(letter)) && letter;
    return target instanceof HTMLInputElement ? target === typed && key === "Enter" && "d" : letter;
  }

  const buttons = keys.map((key) =>
    button([html("kbd", {}, key.letter.toUpperCase()), ` ${key.name}`], () => press(key), { "aria-keyshortcuts": key.letter, class: key.letter === "v" && "danger" }));
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.target === drawn) {
      if (wordsOf(drawn).length > 0) lines.push(wordsOf(drawn));
      drawn.value = "";
      return void reportLines();
    }
    if (event.key === "Enter" && event.target === dealer) return drawn.focus();
    const key = keys.find((each) => each.letter === letterOf(event));
    if (!key) return;
    event.preventDefault();
    void press(key);
  };
  addEventListener("keydown", onKey, { signal });
  const dealing = deals(me, table);
  return [
    title(`Dealer’s pad: ${id}`),
    live(signal, refresh),
    state,
    openings,
    dealing && html("label", {}, "What was drawn, such as 17 or Ts. Enter reports it", drawn),
    html("div", { class: "keys" }, buttons),
    trouble,
    dealing && html("label", {}, "Your staff number, which players can read", dealer),
    result,
  ];
};
