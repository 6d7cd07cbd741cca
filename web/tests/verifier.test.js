// The verifier in a player's hands.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { BROWSERS, RELEASED, ROOT, cutcard, fitsPhone, proofsIn, scratch, serve } from "./harness.js";
import { open, written } from "./verifier-page.js";

const KEY = join(RELEASED, "data/keys/public.key");
const released = proofsIn(join(RELEASED, "proofs"));
const roulette = released["roulette-american"];
const edited = (proof, edit) => {
  const copy = structuredClone(proof);
  edit(copy);
  return copy;
};
const underpaid = edited(roulette, (proof) => (proof.bets[2].returned = "3.60"));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const PLANTED = "<b id=planted>o’hara</b>";

/** Rounds that ended in other ways than a demo's do, from another house. */
async function playOddRounds() {
  const service = await serve("house");
  try {
    const { call, table, bet, proof } = service.as();
    const opening = "07".repeat(16);
    for (const id of ["uncut", "void", "hashed"]) await table(id, "roulette-european");
    await bet("uncut", PLANTED, ["red"], { id: "taken-back" });
    await call("CancelBets", { table: "uncut", slip: "taken-back" });
    await bet("uncut", PLANTED, ["straight:17"]);
    await call("Draw", { table: "uncut" });
    await bet("void", "ann", ["red"]);
    await call("VoidRound", { table: "void", reason: PLANTED });
    await bet("hashed", "ann", ["red"], { cuts: [`sha256:${sha256(Buffer.from(opening, "hex"))}`] });
    await call("Draw", { table: "hashed", openings: [opening] });
    await table("stud", "casino-stud");
    await bet("stud", "ann", ["ante"], { cuts: ["seed:01"] });
    await call("Draw", { table: "stud" });
    await call("VoidRound", { table: "stud", reason: "the camera failed" });
    await table("match", "dominoes");
    for (const [seat, player] of ["ann", "bob"].entries()) await bet("match", player, ["match"], { seat, cuts: [`seed:0${seat}`] });
    await call("Act", { table: "match", player: "ann", seat: 0, turn: 1, action: "resign" });
    const holders = { uncut: ["uncut", PLANTED], void: ["void", "ann"], hashed: ["hashed", "ann"], stud: ["stud", "ann"], match: ["match", "bob"], watched: ["match", ""] };
    return Object.fromEntries(await Promise.all(Object.entries(holders).map(async ([name, holder]) => [name, await proof(...holder)])));
  } finally {
    await service.stop();
  }
}
const odd = await playOddRounds();

/** An unsigned proof of a round that a real beacon cut. */
function cutByBeacon() {
  const { rounds } = JSON.parse(readFileSync(join(ROOT, "tests/data/fairness-vectors.json"), "utf8"));
  const { cuts, openings } = rounds.find((round) => round.cuts.at(-1)?.startsWith("drand:"));
  const { version, origin, table, round, ruleset, shoe, commitment, server_seed } = roulette;
  const flags = [...cuts.flatMap((cut) => ["--cut", cut]), ...openings.flatMap((opening) => ["--opening", opening])];
  const { key, draws } = JSON.parse(cutcard("settle", "roulette-american", "--server-seed", server_seed, "--commitment", commitment, flags, "--json"));
  return { version, origin, table, round, ruleset, shoe, commitment, server_seed, cuts, openings, key, draws, actions: [], bets: [] };
}

const pages = { keyed: written("--key", KEY), bare: written(), other: written("--key", "house/keys/public.key") };

test("the page is under 2 MB", () => assert.ok(statSync(new URL(pages.keyed)).size < 2_000_000));

test("a link is the proof, gzipped and in unpadded base64url", () => {
  const asked = ["proof", "hashed", "1", "--player", "ann", "--data", "house"];
  const [, packed] = /^verifier\.html#proof=([\w-]+)\n$/.exec(cutcard(asked, "--link"));
  assert.equal(`${gunzipSync(Buffer.from(packed, "base64url"))}\n`, cutcard(asked));
});

for (const name of BROWSERS) {
  describe(name, () => {
    let browser, page, surprises, shown, paste;
    before(async () => ({ browser, page, surprises, shown, paste } = await open(name)));
    after(() => browser.close());

    async function choose(file, bytes) {
      writeFileSync(join(scratch, file), bytes);
      await page.evaluate(() => delete document.body.dataset.verdict);
      await (await page.$("#file")).uploadFile(join(scratch, file));
      return shown();
    }

    test("the verdict, the player, the time, each bet and the total come first", async () => {
      await page.goto(pages.keyed);
      const { verdict, top, round } = await paste(roulette);
      assert.equal(verdict, "holds");
      assert.match(top, /checks out.*Player\s+ann\s+Time\s+2\d Dec 2026/s);
      assert.match(top, /Corner 32-33-35-36\s+Won\s+2\.00\s+18\.00\s+Split 8-9\s+Lost\s+2\.00\s+0\.00\s+Split 32-35\s+Won\s+2\.00\s+36\.00/);
      assert.match(top, /Total\s+Up 48\.00 GEL\s+6\.00\s+54\.00/);
      assert.match(round, /^32, red/);
    });

    test("a false proof names its step at the top, and says what to do", async () => {
      const voided = edited(roulette, (proof) => {
        proof.void = "malfunction";
        proof.bets = proof.bets.map((bet) => ({ ...bet, returned: bet.staked, line: undefined, refund: "void" }));
      });
      for (const [proof, says] of [
        [underpaid, /A payout is wrong.*paid 3\.60; the rules give 36\.00/s],
        [edited(released.blackjack, (proof) => proof.draws.pop()), /Draws: the number of draws/],
        [voided, /not what the house signed/],
        [odd.hashed, /not signed with this house’s key/],
        [{ ...roulette, log: undefined }, /nothing in the proof is signed/],
        [edited(roulette, (proof) => (proof.bets[0].staked = "lots")), /Bets: bet 1/],
      ]) {
        const { verdict, top, round } = await paste(proof);
        assert.deepEqual([verdict, round], ["fails", undefined]);
        assert.match(top, says);
        assert.match(top, /What to do/);
      }
    });

    test("every proof of a demo holds by both checks, is drawn, and fits a phone", async () => {
      await page.goto(written("--key", join(process.env.DEMO, "public.key")));
      for (const [file, proof] of Object.entries(proofsIn(join(process.env.DEMO, "proofs")))) {
        const { verdict, opinion, round, all } = await paste(proof);
        assert.deepEqual([verdict, opinion, await fitsPhone(page)], ["holds", "good", true], file);
        assert.doesNotMatch(round, /^The draws/, file);
        assert.doesNotMatch(all, /undefined|NaN|\[object|\bnull\b/, file);
      }
    });

    test("a round that was not cut, was void or was given up says so", async () => {
      await page.goto(pages.other);
      for (const [proof, says] of [
        [odd.uncut, /checks out, but nobody cut it.*could have chosen them before.*Red\s+Cancelled\s+2\.00\s+2\.00/s],
        [odd.void, /void round checks out.*Refunded: the round was void\s+2\.00\s+2\.00/s],
        [odd.stud, /void round checks out.*the camera failed.*No showdown/s],
        [odd.hashed, /This round checks out\n/],
        [odd.match, /Up 1\.80 GEL.*You won the match.*Opponent resigned.*pot of 4\.00, less the house’s 0\.20, pays 3\.80 GEL/s],
        [odd.watched, /spectator.*Seat 2 won the match/s],
      ]) {
        const { verdict, opinion, top, round } = await paste(proof);
        assert.deepEqual([verdict, opinion], ["holds", "good"], top);
        assert.match(top + round, says);
      }
    });

    test("a player's id and a void's reason stay text", async () => {
      for (const proof of [odd.uncut, odd.void, edited(odd.hashed, (proof) => (proof.bets[0].returned = PLANTED))]) {
        assert.ok((await paste(proof)).top.includes(PLANTED));
        assert.equal(await page.$("#planted"), null);
      }
    });

    test("without a key the signer is unchecked, until the player gives one", async () => {
      await page.goto(pages.bare);
      assert.equal((await paste(underpaid)).verdict, "fails");
      const { verdict, top } = await choose("mine.json", JSON.stringify(roulette));
      assert.equal(verdict, "unchecked");
      assert.match(top, /signer is unchecked/);
      assert.ok(!(await page.$eval("main", (main) => main.textContent)).includes(roulette.log.signer), "it offers the proof's own key");
      for (const [key, expected] of [[` ${roulette.log.signer} `, "holds"], [odd.void.log.signer, "fails"], ["casino.example", "unreadable"]]) {
        await page.$eval("#key", (input) => (input.value = ""));
        await page.type("#key", key);
        assert.equal(await page.$("body[data-verdict]"), null);
        await page.keyboard.press("Enter");
        assert.equal((await shown()).verdict, expected);
      }
    });

    test("a beacon's signature is checked", async () => {
      await page.goto(pages.bare);
      const proof = cutByBeacon();
      const honest = await paste(proof);
      assert.deepEqual([honest.verdict, honest.opinion], ["unchecked", "good"]);
      assert.match(honest.all, /public beacon cut this round/);
      assert.match((await paste(edited(proof, ({ cuts }) => (cuts[cuts.length - 1] += "1")))).title, /A cut does not fit/);
    });

    test("a link opens its proof, and a broken one says so", async () => {
      await page.goto(cutcard("proof", "hashed", "1", "--player", "ann", "--data", "house", `--link=${pages.other}`).trim());
      assert.equal((await shown()).verdict, "holds");
      const link = page.url();
      for (const [packed, says] of [
        [gzipSync(JSON.stringify(roulette)).toString("base64url"), /not signed with this house’s key/],
        [link.split("=")[1].slice(0, -40), /cut short/],
        [gzipSync(Buffer.alloc(17 << 20, " ")).toString("base64url"), /over 16 MB/],
      ]) {
        await page.evaluate((packed) => {
          delete document.body.dataset.verdict;
          location.hash = `proof=${packed}`;
        }, packed);
        assert.match((await shown()).top, says);
      }
      assert.equal((await paste(`Your proof: ${link}.`)).verdict, "holds");
      assert.equal(await page.evaluate(() => location.hash), "");
    });

    test("a proof is found in a mail, a restyled one is damaged, and the wrong file is named", async () => {
      await page.goto(pages.keyed);
      const text = JSON.stringify(released["casino-holdem"], null, 2);
      assert.equal((await paste(`Hello,\n\n${text.replace(/^/gm, "> ")}\n\nRegards`)).verdict, "holds");
      for (const damaged of [text.replaceAll("'", "’"), text.replaceAll(" ", "\u00a0")]) {
        const { verdict, top } = await paste(damaged);
        assert.equal(verdict, "unreadable");
        assert.match(top, /damaged.*nothing about the round or the house.*Download the proof again/s);
      }
      for (const [file, bytes, says] of [
        ["month.jsonl", readFileSync(join(RELEASED, "range.jsonl")), /month\.jsonl is an export/],
        ["screenshot.png", readFileSync(join(ROOT, "docs/images/verifier.png")), /screenshot\.png is a picture/],
        ["public.key", readFileSync(KEY), /public\.key is a house's public key/],
        ["empty.json", "", /empty\.json cannot be checked: it is empty/],
      ]) {
        assert.match((await choose(file, bytes)).top, says);
      }
    });

    test("a file holds however it was saved, and when it is dropped", async () => {
      const text = `\uFEFF${JSON.stringify(roulette, null, "\t").replaceAll("\n", "\r\n")}`;
      for (const encoding of ["utf8", "utf16le"]) assert.equal((await choose(`${encoding}.json`, Buffer.from(text, encoding))).verdict, "holds");
      await page.evaluate((text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, text);
      assert.match((await shown()).top, /checks out.*dropped\.json/s);
    });

    test("a verdict belongs to what is shown", async () => {
      await page.$eval("textarea", (box, text) => (box.value = text), JSON.stringify(roulette));
      await page.click("button");
      assert.match((await shown()).top, /checks out.*The pasted text/s);
      assert.equal((await choose("false.json", JSON.stringify(underpaid))).verdict, "fails");
      await page.click("button");
      assert.match((await shown()).top, /payout is wrong.*false\.json/s);
      assert.equal(await page.$eval("textarea", (box) => box.value), "");
      await page.type("textarea", "{");
      assert.deepEqual(await page.evaluate(() => [document.body.dataset.verdict ?? "none", document.querySelector("#result").textContent]), ["none", ""]);
    });

    test("the keyboard alone checks a proof, and lands on the verdict", async () => {
      await page.goto(pages.other);
      await page.keyboard.press("Tab");
      await page.evaluate((text) => document.execCommand("insertText", false, text), JSON.stringify(odd.hashed));
      for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      const { verdict, title } = await shown();
      assert.deepEqual([verdict, await page.evaluate(() => document.activeElement.textContent)], ["holds", title]);
    });

    test("the page asked for nothing, and threw nothing", () => assert.deepEqual(surprises, []));
  });
}
