// Edits each field of every ruleset's proof, and compares the page's verdict with that of `cutcard verify --key`.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { BROWSERS, RELEASED, cutcard, proofsIn, scratch } from "./harness.js";
import { open, written } from "./verifier-page.js";

const { DEMO } = process.env;

/** The proofs of 0.1.0, and the demo's for the rulesets that it did not have. */
const released = proofsIn(join(RELEASED, "proofs"));
const builtIn = JSON.parse(cutcard("rulesets", "--json")).map(({ id }) => id);
const demonstrated = proofsIn(join(DEMO, "proofs"));
const HOUSES = [
  [join(RELEASED, "data/keys/public.key"), Object.entries(released)],
  [join(DEMO, "public.key"), builtIn.filter((id) => !(id in released)).map((id) => [id, demonstrated[`${id}-1-ann`]])],
];

/** The least change that keeps a value's form: hex stays hex, and an amount an amount. */
function changed(value) {
  if (typeof value !== "string") return typeof value === "number" ? value + 1 : !value;
  const at = value.search(/\d/);
  return at < 0 ? `${value}x` : value.slice(0, at) + ((Number(value[at]) + 1) % 10) + value.slice(at + 1);
}

/** The path of each field. Of a list's items, the last stands for all. */
function* paths(value, path = []) {
  const keys = Array.isArray(value) ? Object.keys(value).slice(-1) : typeof value === "object" && value ? Object.keys(value) : [];
  for (const key of keys) {
    yield [...path, key];
    yield* paths(value[key], [...path, key]);
  }
}

/** Each field changed, and each taken out. The outcome is compared whole, so its parts are only changed. */
function* edits(proof) {
  yield ["nothing", JSON.stringify(proof)];
  for (const path of paths(proof)) {
    const copy = structuredClone(proof);
    const [holder, key] = [path.slice(0, -1).reduce((value, key) => value[key], copy), path.at(-1)];
    if (typeof holder[key] !== "object") {
      holder[key] = changed(holder[key]);
      yield [`${path.join(".")} changed`, JSON.stringify(copy)];
    }
    if (path[0] === "outcome" && path.length > 1) continue;
    if (Array.isArray(holder)) holder.pop();
    else delete holder[key];
    yield [`${path.join(".")} taken out`, JSON.stringify(copy)];
  }
}

function caseOf(key, [ruleset, proof]) {
  const all = [...edits(proof)];
  mkdirSync(join(scratch, ruleset));
  const files = all.map((_, at) => join(ruleset, `${at}.json`));
  all.forEach(([, text], at) => writeFileSync(join(scratch, files[at]), text));
  const { proofs } = JSON.parse(cutcard("verify", "--json", "--key", key, files));
  const expected = proofs.map(({ verdict }) => ({ pass: "holds", fail: "fails", insufficient: "unchecked" })[verdict] ?? "unreadable");
  return { ruleset, key, all, expected };
}

const cases = HOUSES.flatMap(([key, proofs]) => proofs.map((proof) => caseOf(key, proof)));

test("every built-in ruleset is edited, and the edits meet every verdict", () => {
  assert.deepEqual(cases.map(({ ruleset }) => ruleset).sort(), builtIn.sort());
  for (const { expected } of cases) assert.deepEqual([...new Set(expected)].sort(), ["fails", "holds", "unreadable"]);
});

for (const name of BROWSERS) {
  describe(name, () => {
    let verifier, keyShown;
    before(async () => (verifier = await open(name)));
    after(() => verifier.browser.close());

    for (const { ruleset, key, all, expected } of cases) {
      test(`${ruleset}: the page agrees with verify on ${all.length} edits`, async () => {
        if (key !== keyShown) await verifier.page.goto(written("--key", (keyShown = key)));
        const found = await verifier.verdicts(all.map(([, text]) => text));
        const named = (verdicts) => verdicts.map((verdict, at) => `${all[at][0]}: ${verdict}`);
        assert.deepEqual(named(found.map(({ verdict }) => verdict)), named(expected));

        const opinionOn = (edit) => found[all.findIndex(([name]) => edit.test(name))].opinion;
        const opinions = [/^nothing$/, /^server_seed changed/, /^key changed/, /^draws\.\d+ changed/].map(opinionOn);
        assert.deepEqual(opinions, ["good", "bad", "bad", "bad"], "the second opinion");
      });
    }

    test("the page asked for nothing, and threw nothing", () => assert.deepEqual(verifier.surprises, []));
  });
}
