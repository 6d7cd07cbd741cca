// The API over plain HTTP: by hand, and with the Connect project's own client.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import { Http2SessionManager, createConnectTransport } from "@connectrpc/connect-node";

import { RELEASED, cutcard, scratch, serve } from "./harness.js";

const api = createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(join(RELEASED, "api.binpb"))));
const bet = (id, table, stake) => ({ id, table, round: 1n, player: "ann", currency: "GEL", bets: [{ spot: "red", stake }] });

describe("the Connect project's client, with keys and TLS", () => {
  let house, key;
  before(async () => {
    execFileSync("openssl", ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
      "-keyout", "tls.key", "-out", "tls.pem"], { cwd: scratch, stdio: "ignore" });
    ({ key } = JSON.parse(cutcard("keys", "create", "--data", "keyed", "--operator", "acme", "--role", "backend", "--json")));
    house = await serve("keyed", "--tls-cert", "tls.pem", "--tls-key", "tls.key");
  });
  after(() => house.stop());

  for (const [httpVersion, useBinaryFormat] of [["1.1", false], ["1.1", true], ["2", false], ["2", true]]) {
    test(`HTTP/${httpVersion}, ${useBinaryFormat ? "binary" : "JSON"}: calls, a stream and refusals`, async (context) => {
      const nodeOptions = { ca: readFileSync(join(scratch, "tls.pem")), ...(httpVersion === "1.1" && { ALPNProtocols: ["http/1.1"] }) };
      const baseUrl = `https://${house.address}`;
      // The client hangs up first, since it takes the goodbye of a server that stops for an error.
      const sessionManager = new Http2SessionManager(baseUrl, {}, nodeOptions);
      context.after(() => sessionManager.abort());
      const transport = createConnectTransport({ baseUrl, httpVersion, useBinaryFormat, nodeOptions, ...(httpVersion === "2" && { sessionManager }) });
      const [tables, rounds] = ["Tables", "Rounds"].map((name) => createClient(api.getService(`cutcard.v1.${name}`), transport));
      const [table, keyed] = [`t${httpVersion}-${useBinaryFormat}`, { headers: { authorization: `Bearer ${key}` } }];
      const refused = (code, reason, refund) => (error) => {
        assert.deepEqual([error.code, error.metadata.get("cutcard-reason"), error.metadata.get("cutcard-refund")], [code, reason, refund]);
        assert.ok(error.details[0].type === "google.rpc.ErrorInfo" && Buffer.from(error.details[0].value).includes(reason));
        return true;
      };
      await assert.rejects(tables.listTables({}), refused(Code.Unauthenticated, "UNAUTHENTICATED", "false"));
      await assert.rejects(tables.watchTable({ table }, keyed)[Symbol.asyncIterator]().next(), refused(Code.NotFound, "UNKNOWN_TABLE", "false"));
      await tables.createTable({ id: table, table, preset: "auto-roulette" }, keyed);
      const stream = tables.watchTable({ table }, keyed)[Symbol.asyncIterator]();
      assert.equal((await stream.next()).value.round.number, 1n);

      await assert.rejects(rounds.play(bet(`${table}-low`, table, "0.01"), keyed), refused(Code.OutOfRange, "BELOW_MINIMUM", "true"));
      const { answer } = await rounds.play(bet(`${table}-bet`, table, "2.50"), { ...keyed, timeoutMs: 60_000 });
      assert.equal(answer.round.bets[0].settlement.returned, answer.round.outcome.game.value.colour === "red" ? "5.00" : "0.00");
      assert.equal((await stream.next()).value.round.serverSeed, answer.round.serverSeed);
      await tables.closeTable({ id: `${table}-close`, table }, keyed);
      let last;
      for await (const message of { [Symbol.asyncIterator]: () => stream }) last = message.round ?? last;
      assert.equal(last.voidReason, "the table closed");
    });
  }
});

describe("requests by hand, without keys", () => {
  let house;
  before(async () => (house = await serve("open")));
  after(() => house.stop());

  async function post(path, body, headers = {}) {
    const response = await fetch(`http://${house.address}/cutcard.v1.${path}`, { method: "POST", body, headers: { "content-type": "application/json", ...headers } });
    return { status: response.status, ...(await response.json()) };
  }

  test("a call over HTTP and its retry over gRPC are one call, in either spelling of a field", async () => {
    const limits = [{ currency: "GEL", min: "1", max: "50", side_min: "1", lossCap: "900" }];
    const created = await post("Tables/CreateTable", JSON.stringify({ id: "create", table: "t", ruleset: "roulette-european", settings: { limits } }));
    assert.deepEqual([created.status, created.answer.table.mostWon], [200, { GEL: "900.00" }]);
    const request = { ...bet("once", "t", "2"), round: 1 };
    const first = await post("Rounds/Play", JSON.stringify(request), { "content-type": "Application/JSON; charset=utf-8" });
    assert.equal((await house.as().call("Play", request)).answer.round.server_seed, first.answer.round.serverSeed);
    assert.equal((await post("Settlements/GetTotals", "")).totals[0].settlements, "1");
    const health = await fetch(`http://${house.address}/healthz`);
    assert.deepEqual([health.status, await health.text()], [200, "SERVING\n"]);
  });

  test("what is no call is refused with its cause, and so is any page in a browser", async () => {
    for (const [path, body, headers, status, cause] of [
      ["Tables/GetTable", '{"tabel": "t"}', {}, 400, /tabel/],
      ["Tables/GetTable", '{"table": "t"} {}', {}, 400, /trailing/],
      ["Tables/GetTable", `{"table": "${"t".repeat(300_000)}"}`, {}, 400, /too large/],
      ["Tables/GetTable", "{}", { "connect-timeout-ms": "soon" }, 400, /connect-timeout-ms/],
      ["Tables/GetTable", "{}", { "content-encoding": "gzip" }, 501, /identity/],
      ["Tables/GetTable", "{}", { "content-type": "text/plain" }, 415, /application\/json/],
      ["Tables/GetTable", "{}", { "content-type": "application/grpc" }, 415, /application\/json/],
      ["Tables/WatchTable", "{}", {}, 415, /application\/connect\+json/],
      ["Tables/GetChair", "{}", {}, 404, /no such call/],
      ["Tables/ListTables", "{}", { origin: "http://site.example" }, 401, /API key/],
    ]) {
      const answer = await post(path, body, headers);
      assert.equal(answer.status, status, answer.message);
      assert.match(answer.message, cause);
    }
    assert.equal((await fetch(`http://${house.address}/cutcard.v1.Tables/ListTables`)).status, 405);
  });
});
