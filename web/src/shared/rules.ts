import { parse } from "smol-toml";

/** A ruleset's keys. Each game knows its own, and `docs/games` lists them. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Rules = Record<string, any>;

/** The keys of a ruleset's text, or none if it is not TOML. */
export function readRules(text: string): Rules {
  try {
    return parse(text);
  } catch {
    return {};
  }
}
