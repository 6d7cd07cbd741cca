// The back office, with each role, against a running service.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { BROWSERS, cutcard, fitsPhone, launch, scratch, serve } from "./harness.js";

const PLANTED = "<b id=planted>o’hara</b> & #?";

const newKey = (data, operator, role) => JSON.parse(cutcard("keys", "create", "--data", data, "--operator", operator, "--role", role, "--json"));

/** A service of the operator `acme`, at whose table `wheel` the operator `rival` is a guest. */
async function casino(data, ...flags) {
  const keys = Object.fromEntries(["backend", "auditor", "admin", "dealer"].map((role) => [role, newKey(data, "acme", role).key]));
  keys.second = newKey(data, "acme", "admin").key;
  keys.rival = newKey(data, "rival", "admin").key;
  const service = await serve(data, "--console", ...flags);
  const [acme, rival] = [service.as(keys.backend), service.as(keys.rival)];
  await acme.table("wheel", "roulette-european", { guests: ["rival"] });
  const url = `http://${service.address}/console`;
  const post = (name, body, headers) =>
    fetch(`${url}/${name}`, { method: "POST", body: JSON.stringify(body), headers: { "x-cutcard-console": "1", ...headers } });
  /** Signs in without a browser. Gives a function that makes a call, and gives its status and its answer. */
  const signIn = async (key) => {
    const cookie = (await post("SignIn", { key })).headers.get("set-cookie").split(";")[0];
    const call = async (name, body = {}) => {
      const response = await post(name, body, { cookie });
      return [response.status, await response.json()];
    };
    return Object.assign(call, { cookie });
  };
  return { ...service, keys, acme, rival, url, post, signIn };
}

/** Every pocket but zero, so that a spin returns either 4.00 or nothing. */
const BOTH = ["red", "black"];
const WHOLE_PERIOD = { from_millis: 0, until_millis: 2 ** 52 };

describe("the service", () => {
  let house;
  before(async () => (house = await casino("calls")));
  after(() => house.stop());

  test("it is off unless asked for, and is not served without API keys", async () => {
    const plain = await serve("plain");
    assert.doesNotMatch(await (await fetch(`http://${plain.address}/console`)).text(), /html/);
    await plain.stop();
    writeFileSync(join(scratch, "console.toml"), 'console = true\ndata = "plain"\nlisten = "127.0.0.1:0"\n');
    const { status, stderr } = spawnSync("cutcard", ["serve", "--config", "console.toml"], { cwd: scratch, encoding: "utf8", timeout: 30_000 });
    assert.equal(status, 2);
    assert.match(stderr, /back office signs in with an API key/);
  });

  test("a call needs a sign-in, whose cookie no script or other site gets", async () => {
    assert.equal((await house.post("GetTotals", {})).status, 401);
    assert.equal((await house.post("GetTotals", {}, { cookie: "cutcard_console=00" })).status, 401);
    assert.equal((await house.post("SignIn", { key: "" })).status, 401);
    const cookie = (await house.post("SignIn", { key: house.keys.admin })).headers.get("set-cookie");
    assert.match(cookie, /^cutcard_console=[0-9a-f]{64}; Max-Age=28800; HttpOnly; SameSite=Strict$/);
    assert.equal((await fetch(house.url)).headers.get("content-security-policy"), "frame-ancestors 'none'");
  });

  test("a call that is not from its own page is refused, cookie and all", async () => {
    const { cookie } = await house.signIn(house.keys.admin);
    const body = JSON.stringify({ id: "forged", table: "wheel", round: 1, reason: "forged" });
    for (const headers of [{ cookie }, { cookie, "x-cutcard-console": "1", "sec-fetch-site": "same-site" }]) {
      assert.equal((await fetch(`${house.url}/VoidRound`, { method: "POST", body, headers })).status, 403);
    }
    assert.equal((await house.acme.call("GetRound", { table: "wheel" })).round.phase, 1);
  });

  test("a sign-in ends when it is signed out, and when its key is revoked", async () => {
    const first = await house.signIn(house.keys.auditor);
    await first("SignOut");
    assert.equal((await first("GetTotals"))[0], 401);

    const { id, key } = newKey("calls", "acme", "auditor");
    const status = async () => (await house.post("SignIn", { key })).status;
    for (let tries = 0; tries < 100 && (await status()) !== 200; tries++) await sleep(100);
    const second = await house.signIn(key);
    assert.equal((await second("GetTotals"))[0], 200);
    cutcard("keys", "revoke", id, "--data", "calls");
    for (let tries = 0; tries < 100 && (await status()) === 200; tries++) await sleep(100);
    assert.equal((await second("GetTotals"))[0], 401);
  });

  test("each key may do just what it may over gRPC", async () => {
    const { acme, keys, signIn } = house;
    await acme.table("stud", "casino-stud");
    await acme.bet("stud", "ann", ["ante"]);
    await acme.call("Draw", { table: "stud" });
    const asked = { table: "stud", round: 1 };
    for (const [role, name, request, status] of [
      ["auditor", "GetTimeline", asked, 200],
      ["auditor", "UpdateTable", { id: "1", table: "stud", paused: true, reason: "no" }, 403],
      ["auditor", "Draw", { id: "2", table: "wheel", round: 1 }, 403],
      ["dealer", "GetTimeline", asked, 403],
      ["dealer", "GetPeriod", WHOLE_PERIOD, 403],
      ["dealer", "ListBets", asked, 403],
      ["rival", "GetTimeline", asked, 404],
      ["rival", "VoidRound", { id: "3", ...asked, reason: "no" }, 404],
      ["rival", "CloseBetting", { id: "4", table: "wheel", round: 1 }, 403],
      ["backend", "VoidRound", { id: "5", ...asked, reason: "no" }, 403],
      ["backend", "PlaceBets", { id: "6", ...asked }, 400],
      ["admin", "UpdateTable", { id: "7", table: "stud", paused: true, reason: "x".repeat(257) }, 400],
      ["admin", "GetPeriod", { from_millis: "today" }, 400],
      ["admin", "VoidRound", { id: "8", ...asked, reason: "yes" }, 200],
    ]) {
      const [found, answer] = await (await signIn(keys[role]))(name, request);
      assert.equal(found, status, `${role} ${name}: ${answer.message}`);
    }
  });

  test("an operator sees nothing of another's players, calls or money, and no secret", async () => {
    const { acme, rival, keys, signIn } = house;
    await acme.bet("wheel", "acme-player", BOTH, { id: "acme-slip" });
    await rival.bet("wheel", "rival-player", ["odd"], { id: "rival-slip" });
    await assert.rejects(acme.bet("wheel", "acme-player", ["acme-spot"], { id: "acme-refused" }));
    await acme.call("UpdateTable", { table: "wheel", paused: true, reason: "acme-reason" });
    await acme.call("Draw", { table: "wheel", id: "acme-draw" });
    await acme.table("bura", "bura-5");
    await acme.bet("bura", "acme-player", ["match:red"], { cuts: ["seed:01"] });

    const everything = async (role, tables) => {
      const call = await signIn(keys[role]);
      const periods = [undefined, "acme-player", "rival-player"].map((player) => call("GetPeriod", { ...WHOLE_PERIOD, player }));
      return JSON.stringify(await Promise.all([...periods, ...tables.map((table) => call("GetTimeline", { table, round: 1 }))]));
    };
    const [own, guests] = [await everything("auditor", ["wheel", "bura"]), await everything("rival", ["wheel"])];
    for (const text of ["acme-player", "acme-slip", "acme-spot", "acme-reason", "acme-draw"]) assert.ok(own.includes(text), text);
    assert.doesNotMatch(own, /rival-|match:red|"(salt|secret|sealed|sealed_seed|fingerprint)":"[^"]/);
    assert.match(guests, /rival-slip/);
    assert.doesNotMatch(guests, /acme|\bstud\b/);
    assert.match(guests, /"settlements":"1","staked":"2.00"/);
  });

  test("a return of 100 stakes is a significant event, and a smaller one is not", async () => {
    const { acme, keys, signIn } = house;
    await acme.table("dice", "sic-bo");
    // A triple comes once in 36 rounds, and then returns 181 stakes on its spot and 31 on any.
    const bets = [1, 2, 3, 4, 5, 6].map((face) => `triple:${face}`).concat("any-triple").map((spot) => ({ spot, stake: "2" }));
    for (let round = 1, faces = 3; faces > 1 && round < 1000; round++) {
      const { answer } = await acme.call("Play", { table: "dice", round, player: "lucky", currency: "GEL", bets });
      faces = new Set(answer.round.outcome.sic_bo.dice).size;
    }
    const wins = async (key) => (await (await signIn(key))("GetPeriod", WHOLE_PERIOD))[1].events.flatMap((event) => event.bet_settled?.returned ?? []);
    assert.deepEqual([await wins(keys.auditor), await wins(keys.rival)], [["362.00"], []]);
  });

  test("a period's pages add up to the API's totals", async () => {
    const { acme, keys, signIn } = house;
    await acme.table("busy", "roulette-european", { limits: [{ currency: "GEL", min: "0.20", max: "5000" }] });
    for (let slip = 0; slip < 3; slip++) await acme.bet("busy", "many", Array(200).fill("red"));
    await acme.call("Draw", { table: "busy" });
    for (let round = 2; round < 10; round++) await acme.call("Play", { table: "busy", round, player: "many", currency: "GEL", bets: Array(200).fill({ spot: "red", stake: "2" }) });
    const call = await signIn(keys.auditor);
    const pages = [];
    do pages.push((await call("GetPeriod", { ...WHOLE_PERIOD, player: "many", next: pages.at(-1)?.next }))[1]);
    while (pages.at(-1).left > 0);
    assert.equal(pages.length, 2);
    assert.equal(pages.flatMap((page) => page.events).filter((event) => event.bet_settled).length, 2200);
    const [, { totals: [all] }] = await call("GetTotals");
    for (const name of ["settlements", "staked", "returned"]) {
      assert.equal(pages.reduce((sum, page) => sum + Number(page.totals[0][name]), 0), Number(all[name]), name);
    }
    assert.deepEqual((await call("GetPeriod", { from_millis: 0, until_millis: 1 }))[1], { events: [], totals: [], next: 0, left: 0 });
  });

  test("a pause's reason is in the export, whose audit holds", () => {
    cutcard("export", "--data", "calls", "--out", "calls.jsonl");
    assert.match(cutcard("events", "calls.jsonl", "--table", "wheel"), /"reason":"acme-reason"/);
    assert.equal(JSON.parse(cutcard("audit", "calls.jsonl", "--key", "calls/keys/public.key", "--json")).verdict, "pass");
  });
});

for (const name of BROWSERS) {
  describe(name, () => {
    let house, browser, page, surprises, spin;
    before(async () => {
      house = await casino(name);
      ({ browser, page, surprises } = await launch(name, (url) => /^(http:\/\/127\.0\.0\.1:|blob:)/.test(url)));
      const { acme } = house;
      await acme.bet("wheel", PLANTED, BOTH);
      await acme.bet("wheel", "bob", ["straight:0"], { id: "taken-back" });
      await acme.call("CancelBets", { table: "wheel", slip: "taken-back" });
      spin = (await acme.call("Draw", { table: "wheel" })).answer.round.outcome.roulette;
      await assert.rejects(acme.bet("wheel", PLANTED, ["red"], { id: "too-late" }));
      await assert.rejects(acme.bet("wheel", "bob", ["red"], { id: "later-still" }));
      await acme.bet("wheel", "ann", ["odd"], { round: 2 });
      await acme.table("stud", "casino-stud");
      await acme.bet("stud", "ann", ["ante"]);
      await acme.call("Draw", { table: "stud" });
    });
    after(() => Promise.all([browser.close(), house.stop()]));

    /** Waits until the page says this. Whatever it shows must fit a phone, and hold no markup of a stranger's. */
    async function says(pattern) {
      const text = () => page.evaluate(() => document.body.innerText);
      for (let tries = 0; tries < 300 && !pattern.test(await text()); tries++) await sleep(50);
      assert.match(await text(), pattern);
      assert.deepEqual([await fitsPhone(page), await page.$("#planted")], [true, null]);
    }
    const press = (tag, text) => page.locator(`::-p-xpath(//${tag}[contains(., "${text}")])`).click();
    const buttons = () => page.$$eval("main button", (all) => all.filter((each) => each.checkVisibility()).map((each) => each.textContent));
    const go = (hash) => page.evaluate((hash) => (location.hash = hash), hash);

    async function enter(text) {
      await page.waitForSelector("input:focus");
      await page.keyboard.type(text);
      await page.keyboard.press("Enter");
    }

    async function signInAs(role, shown = `acme, ${role}.*Pause.*Totals`) {
      await go("tables");
      await page.click("#sign-out");
      await enter(house.keys[role]);
      await says(new RegExp(shown, "s"));
    }

    test("a wrong key is told so, and the right one signs in from the keyboard", async () => {
      await page.goto(house.url);
      await enter("nonsense");
      await says(/no API key of this service/);
      await page.reload();
      await enter(house.keys.auditor);
      await says(/acme, auditor, at casino\.example/);
    });

    test("an auditor sees the tables live, with open stakes and the day's totals, and no control", async () => {
      await says(/all tables: 4\.00 GEL.*wheel\s+European Roulette\s+Taking bets, round 2\s+Open: 2\.00 GEL on 1 bet.*Waiting for decisions/s);
      const [returned, ggr] = spin.pocket === "0" ? ["0.00", "4.00"] : ["4.00", "0.00"];
      await says(new RegExp(`Bets settled\\s+3\\s+Staked\\s+4.00\\s+Returned\\s+${returned}\\s+GGR\\s+${ggr}\\s+Refunded\\s+2.00`));
      assert.deepEqual(await buttons(), []);
      await page.focus("[data-table=wheel] a");
      await house.acme.bet("wheel", "bob", ["even"], { round: 2 });
      await says(/Open: 4\.00 GEL on 2 bets/);
      assert.equal(await page.evaluate(() => document.activeElement.textContent), "wheel");
    });

    test("support finds a player's bets, and opens the round with its timeline and its refusal", async () => {
      await press("nav/a", "Player");
      await page.locator("input[name=player]").click();
      await enter(PLANTED);
      await says(/<b id=planted>.*: 1 round\s+2 bets settled in GEL: 4\.00 staked.*wheel, round 1.*Red.*Black.*Total/s);
      await press("a", "wheel, round 1");
      await says(new RegExp(`Ended.*Red.*Black.*${spin.pocket}, ${spin.colour}.*commits.*</b> & #\\? bets, in GEL: 2.00 on Red.*is drawn.*seed is revealed.*Refused: .*It was for <b id=planted>.*call too-late`, "s"));
      assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /bob|taken-back|later-still/);
      await page.evaluate(() => {
        URL.createObjectURL = (blob) => void (globalThis.saved = blob);
        HTMLAnchorElement.prototype.click = () => {};
      });
      await press("button", "Save this player");
      writeFileSync(join(scratch, "saved.json"), await (await page.waitForFunction(() => globalThis.saved?.text())).jsonValue());
      assert.match(cutcard("verify", "saved.json", "--key", `${name}/keys/public.key`), /2\.00 GEL on red.*The proof holds/s);
      await press("a", "All players");
      await says(/bob.*Number 0\s+Cancelled.*The slip “taken-back” is cancelled/s);
      await go("player?player=ann&day=2001-01-01");
      await says(/No bets on that day/);
      await go("round?table=nowhere");
      await says(/cannot be shown.*nowhere/s);
      await go("pad?table=wheel");
      await says(/only a backend’s or an admin’s key/i);
    });

    test("a backend's key is refused the void of a drawn round, and an admin's makes it with a reason", async () => {
      await signInAs("backend");
      await go("round?table=stud&player=ann");
      await says(/Waiting for decisions.*Ante\s+Open\s+2\.00.*No showdown/s);
      await press("button", "Void");
      await enter("a mistake");
      await says(/Void round 1 at stud.*admin/s);
      await page.keyboard.press("Escape");

      await signInAs("admin");
      await go("round?table=stud&round=1");
      await press("button", "Void");
      await enter("");
      assert.equal((await house.acme.call("GetRound", { table: "stud" })).round.void_reason, "");
      await enter(PLANTED);
      await says(/Void because\s+<b id=planted>.*Refunded: the round was void/s);
    });

    test("an admin pauses and resumes a table, and the day lists each act with its reason", async () => {
      await go("tables");
      await press('section[@data-table="stud"]//button', "Pause");
      await says(/after round 2, which goes on taking bets/);
      await enter(`shift change ${PLANTED}`);
      await says(/A change waits for the next round/);
      await house.acme.call("Draw", { table: "stud", round: 2 });
      await says(/Paused, round \d.*Resume.*set to pause: “shift change <b id=planted>.*ends void: “<b id=planted>/s);
      await press('section[@data-table="stud"]//button', "Resume");
      await enter("back again");
      await says(/Casino Stud.*Taking bets.*set to run: “back again”/s);
    });

    test("a dealer runs a table from the keyboard, and a key pressed twice draws one round", async () => {
      await go("pad?table=wheel");
      await says(/Round 2: taking bets\s+Open: 4\.00 GEL/);
      await page.keyboard.press("d");
      await page.keyboard.press("c");
      await says(/Round 2: betting closed/);
      for (const key of "dd") await page.keyboard.press(key);
      await says(/Round 3: taking bets\s+No open stakes.*Round 2: ended\s+\d+, (red|black|green)/s);
      await page.keyboard.press("d");

      const opening = "07".repeat(16);
      await house.acme.call("Cut", { table: "wheel", round: 3, cuts: [`sha256:${createHash("sha256").update(opening, "hex").digest("hex")}`] });
      await page.keyboard.press("c");
      await says(/Round 3: betting closed.*openings of its cuts/s);
      await page.keyboard.press("d");
      await enter(opening);
      await says(/Round 4: taking bets/);
    });

    test("a dealer's key deals a studio round from the keyboard, and sees no stake", async () => {
      await house.acme.table("studio", "baccarat", { source: 2, confirm_results: true, opening_millis: 600_000 });
      await house.acme.bet("studio", "ann", ["player"]);
      await signInAs("dealer", "acme, dealer.*studio");
      await press("a", "studio");
      await says(/Round 1: taking bets/);
      assert.deepEqual(await buttons(), ["C Close betting", "D Draw", "Y Confirm", "U Take back", "S New shoe"]);
      await page.keyboard.press("c");
      await says(/waiting for the player's first card/);
      await enter("9h Ks Td 7d");
      await says(/Reported: 9h Ks Td 7d/);
      await page.keyboard.press("u");
      await says(/Take back the banker's second card/);
      await enter("a bad scan");
      await says(/waiting for the banker's second card/);
      await page.waitForSelector("input[name=draws]:focus");
      await enter("7c");
      await says(/Reported: 9h Ks Td 7c/);
      await page.keyboard.press("y");
      await says(/Round 2: taking bets.*Round 1: ended/s);
      await enter("8c");
      await says(/Round 2: taking bets.*Betting is still open/s);
      assert.doesNotMatch(await page.evaluate(() => document.body.innerText), /GEL|\bann\b/);
    });

    test("one admin asks for a correction, another approves it, and the player's day has the adjustment", async () => {
      await signInAs("second", "acme, admin.*Pause.*Totals");
      await go("round?table=studio&round=1");
      await page.locator("input[name=draws]").fill("7h Ks Td 9c");
      await page.keyboard.press("Enter");
      await says(/Ask to correct the result to 7h Ks Td 9c/);
      await enter(PLANTED);
      await says(/An admin asks to correct the result to 7h Ks Td 9c: <b id=planted>.*taken back.*waits for a second admin/s);
      await signInAs("admin");
      await go("round?table=studio&round=1");
      await press("button", "Approve");
      await enter("seen on the recording");
      await says(/Corrected to 7h Ks Td 9c: seen on the recording.*is adjusted by -4\.00 GEL/s);
      await go("player?player=ann");
      await says(/studio, round 1.*is adjusted by -4\.00 GEL/s);
      await go("day");
      await says(/Adjusted\s+-4\.00.*takes effect/s);
    });

    test("a change whose answer is lost says so, and sending it again does not make it twice", async () => {
      await house.acme.table("lossy", "baccarat");
      await go("round?table=lossy&round=1");
      await page.evaluate(() => {
        const real = fetch;
        globalThis.fetch = async (url, request) => {
          const response = await real(url, request);
          if (!url.endsWith("VoidRound")) return response;
          globalThis.fetch = real;
          throw new TypeError("the connection broke");
        };
      });
      await press("button", "Void");
      await enter("once");
      await says(/may or may not have happened/);
      await page.keyboard.press("Enter");
      await says(/Void because\s+once/);
      assert.doesNotMatch(await page.$eval("main", (main) => main.innerText), /Refused:/);
    });

    test("a form or a script of another site cannot act for whoever is signed in", async () => {
      const body = JSON.stringify({ table: "wheel", round: 4, id: "forged", reason: "=" });
      const [before, rest] = body.split("=");
      const other = createServer((_, response) =>
        response.setHeader("content-type", "text/html").end(`<link rel=icon href="data:,"><form method=post enctype=text/plain target=answer
          action="${house.url}/VoidRound"><input name='${before}' value='${rest}'></form><iframe name=answer></iframe>`));
      await once(other.listen(0, "127.0.0.1"), "listening");
      const tab = await browser.newPage();
      await tab.goto(`http://127.0.0.1:${other.address().port}`);
      const isAnswered = await tab.evaluate(async (url, body) => {
        await new Promise((resolve) => {
          document.querySelector("iframe").onload = resolve;
          setTimeout(resolve, 2000);
          document.forms[0].submit();
        });
        await fetch(url, { method: "POST", body, credentials: "include", mode: "no-cors" }).catch(() => {});
        return fetch(url, { method: "POST", body, credentials: "include", headers: { "x-cutcard-console": "1" } }).then(() => true, () => false);
      }, `${house.url}/VoidRound`, body);
      await tab.close();
      other.close();
      await page.bringToFront();
      assert.equal(isAnswered, false);
      assert.equal((await house.acme.call("GetRound", { table: "wheel", round: 4 })).round.void_reason, "");
    });

    test("a sign-in expires, on the page and in the service", async () => {
      const brief = await casino(`${name}-brief`, "--console-session-millis", "3000");
      try {
        const call = await brief.signIn(brief.keys.admin);
        await page.goto(brief.url);
        await enter(brief.keys.admin);
        await says(/Your sign-in has ended/);
        assert.doesNotMatch(await page.evaluate(() => document.body.innerText), /wheel|acme/);
        assert.equal((await call("GetTotals"))[0], 401);
      } finally {
        await brief.stop();
      }
    });

    test("the page asked nobody else for anything, and threw nothing", () => assert.deepEqual(surprises, []));
  });
}
