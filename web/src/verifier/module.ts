// Runs `verify`, which `crates/wasm` compiles and `web/build` writes into the page.

import start, { check } from "../../generated/verify.js";
import type { EarlierHand } from "../round/scene.ts";
import { byId } from "../shared/dom.ts";
import type { Proof } from "../shared/proof.ts";
import { unzipped } from "./packing.ts";

export interface Verification {
  checks: { step: string; detail: string }[];
  failure: { step: string; problem: string } | null;
  assurance: "none" | "seed" | "sha256" | "drand" | null;
  vouched?: { by: string; witnesses: { witness: string }[] };
  unchecked: string[];
  warnings: string[];
}

export interface Checked {
  kind: "checked";
  proof: Proof;
  verification: Verification;
  hands: EarlierHand[];
}

export type Refused =
  | { kind: "damaged" }
  | { kind: "other"; what: string }
  | { kind: "unreadable"; why: string }
  | { kind: "bad_key"; why: string }
  | { kind: "bad_witnesses"; why: string };

const isStarted: Promise<boolean> = unzipped(byId("module", HTMLScriptElement).text)
  .then(async (module) => start({ module_or_path: await module.arrayBuffer() }))
  .then(() => true, () => false);

/** What `cutcard verify` makes of the proof in `text`. The house's `key` and the policy of `witnesses` may be empty. */
export async function verify(text: string, key: string, witnesses: string): Promise<Checked | Refused> {
  if (await isStarted) return JSON.parse(check(text, key, witnesses));
  return { kind: "unreadable", why: "this browser does not run WebAssembly: open the page in another" };
}
