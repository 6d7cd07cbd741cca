// The verifier with witnesses, at a house that has changed its key.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { BROWSERS, cutcard, fitsPhone, scratch, serve } from "./harness.js";
import { open, written } from "./verifier-page.js";

const service = await serve("house");
try {
  const { call, table, bet } = service.as();
  await table("t", "roulette-european");
  await bet("t", "ann", ["red"], { cuts: ["seed:01"] });
  await call("Draw", { table: "t" });
} finally {
  await service.stop();
}
cutcard("keys", "rotate", "--data", "house");
const proof = () => cutcard("proof", "t", "1", "--player", "ann", "--data", "house");
const [KEY, early] = ["house/keys/first-public.key", proof()];

const policyOf = (folder, rest = "") =>
  `witness "<b>${folder}" ${cutcard("witness", "init", "--name", "w.example", "--folder", folder).trim()} ${rest}\nquorum "<b>${folder}"\n`;
const unaddressed = policyOf("regulator", "ADDRESS");
cutcard("witness", "approve", "--key", KEY, "--folder", "regulator");
const witness = spawn("cutcard", ["witness", "serve", "--listen", "127.0.0.1:0", "--folder", "regulator"], { cwd: scratch });
try {
  const [line] = await once(createInterface(witness.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  writeFileSync(join(scratch, "policy"), unaddressed.replace(" ADDRESS\n", ` http://${line.split(" ").at(-1)}\n`));
  assert.match(cutcard("witness", "submit", "--data", "house", "--witnesses", "policy"), /^Cosigned/);
} finally {
  witness.kill();
}
const [cosigned, stranger, address] = [proof(), policyOf("stranger"), written("--key", KEY, "--witnesses", "policy")];

for (const name of BROWSERS) {
  test(`${name}: the page is green only once its witnesses vouch, and a player can choose others`, async (context) => {
    const { browser, page, surprises, paste } = await open(name);
    context.after(() => browser.close());
    await page.goto(address);
    const vouched = await paste(cosigned);
    assert.equal(vouched.verdict, "holds");
    assert.match(vouched.top, /Witnesses vouch for this round: "<b>regulator"\. They had seen it by \d/);
    assert.ok(await fitsPhone(page));
    const unvouched = await paste(early);
    assert.equal(unvouched.verdict, "unchecked");
    assert.match(unvouched.top, /no quorum of the witnesses/);

    for (const [policy, verdict] of [[stranger, "unchecked"], ["quorum nobody", "unreadable"], [unaddressed, "holds"]]) {
      await page.$eval("#witnesses", (box, text) => (box.value = text), policy);
      assert.equal((await paste(cosigned)).verdict, verdict);
    }
    assert.deepEqual(surprises, []);
  });
}
