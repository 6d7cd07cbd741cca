"""Runs a shared roulette table and a blackjack table with a wallet, over plain HTTP and with the standard library.

Usage: python3 examples/python/lobby.py [ADDRESS]. An API key, if the service has any, goes in CUTCARD_API_KEY.
"""

import json
import os
import sqlite3
import sys
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Message = dict[str, Any]

ADDRESS = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
RUN = uuid.uuid4().hex[:8]
WHEEL, CARDS = f"wheel-{RUN}", f"cards-{RUN}"
PLAYERS = [f"player-{number}" for number in range(50)]
ROUNDS = 3


def post(method: str, form: str, body: bytes) -> Request:
    key = os.environ.get("CUTCARD_API_KEY")
    headers = {"content-type": form} | ({"authorization": f"Bearer {key}"} if key else {})
    return Request(f"http://{ADDRESS}/cutcard.v1.{method}", body, headers)


def call(method: str, request: Message) -> Message:
    """Sends the same request until it is answered, or refused for good with an HTTPError."""
    while True:
        try:
            with urlopen(post(method, "application/json", json.dumps(request).encode()), timeout=30) as response:
                return dict(json.load(response))
        except HTTPError as error:
            if error.headers["cutcard-retryable"] == "false":
                raise
        except (OSError, HTTPException):
            print(f"No answer to {method}; sending it again", file=sys.stderr)
        time.sleep(0.2)


def change(method: str, **request: object) -> Message:
    return dict(call(method, {"id": str(uuid.uuid4()), **request})["answer"])


def stream(method: str, request: Message) -> Iterator[Message]:
    """Each message comes after a byte of flags and four of its length."""
    body = json.dumps(request).encode()
    with urlopen(post(method, "application/connect+json", bytes(1) + len(body).to_bytes(4) + body)) as response:
        while True:
            flags, length = response.read(1), int.from_bytes(response.read(4))
            message = json.loads(response.read(length))
            if flags != bytes(1):
                raise RuntimeError(f"the stream has ended: {message}")
            yield message


class Wallet:
    """Entries under unique ids, so that nothing is booked twice. A real one also keeps each request until it is
    answered, as `examples/backend` does."""

    def __init__(self) -> None:
        self.books = sqlite3.connect(":memory:", check_same_thread=False, isolation_level=None)
        self.books.execute("CREATE TABLE entries (id TEXT PRIMARY KEY, player TEXT, tetri INTEGER)")

    def book(self, entry: str, player: str, amount: Decimal) -> None:
        self.books.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", (entry, player, int(amount * 100)))

    def stake(self, method: str, player: str, amount: Decimal, **request: object) -> None:
        """Debits, and then calls. The money comes back by a refusal that says so, or else by the feed."""
        call_id = str(uuid.uuid4())
        self.book(call_id, player, -amount)
        try:
            call(method, {"id": call_id, "player": player, **request})
        except HTTPError as error:
            if error.headers["cutcard-refund"] != "true":
                raise
            self.book(f"{call_id}/refund", player, amount)
            print(f"{player} is refunded {amount}: {error.headers['cutcard-reason']}")

    def bet(self, table: str, round_number: str, player: str, spot: str, stake: str, seat: int = 0) -> None:
        bets = [{"spot": spot, "stake": stake, "seat": seat}]
        slip = {"table": table, "round": round_number, "currency": "GEL", "bets": bets, "note": RUN}
        self.stake("Rounds/PlaceBets", player, Decimal(stake), **slip)

    def credit_from(self, cursor: str) -> None:
        """Credits this run's settlements, up to the end of the feed."""
        while True:
            page = call("Settlements/List", {"cursor": cursor})
            for settled in page.get("settlements", []):
                if settled.get("note") == RUN:
                    self.book(settled["id"], settled["player"], Decimal(settled["returned"]))
            cursor = str(page["cursor"])
            if not page.get("more"):
                return

    def net(self) -> Decimal:
        return Decimal(self.books.execute("SELECT sum(tetri) FROM entries").fetchone()[0]) / 100


def run_wheel(wallet: Wallet) -> None:
    """The table keeps its own time. Everyone bets as a round opens, and the first player always asks too much."""
    bet_on = set()
    for message in stream("Tables/WatchTable", {"table": WHEEL}):
        shown = message.get("round", {})
        if shown.get("phase") == "PHASE_BETTING" and shown["number"] not in bet_on:
            bet_on.add(shown["number"])
            for number, player in enumerate(PLAYERS):
                wallet.bet(WHEEL, shown["number"], player, f"straight:{number % 37}", "2" if number else "50")
        elif shown.get("phase") == "PHASE_ENDED":
            print(f"Roulette, round {shown['number']}: {shown['outcome']['roulette']['pocket']}")
            if len(bet_on) == ROUNDS:
                return


def run_cards(wallet: Wallet) -> None:
    """Three players keep their seats. Each doubles when that is offered, and the third loses the connection."""
    seated = dict(enumerate(PLAYERS[:3]))
    for seat, player in seated.items():
        change("Rounds/TakeSeat", table=CARDS, player=player, seat=seat)
    bet_on, decided, shown = set(), set(), Message()
    for message in stream("Tables/WatchCrowd", {"table": CARDS}):
        shown = message.get("round", shown)
        if shown["phase"] == "PHASE_BETTING" and shown["number"] not in bet_on:
            bet_on.add(shown["number"])
            for seat, player in seated.items():
                wallet.bet(CARDS, shown["number"], player, "main", "10", seat)
            change("Rounds/SetPresence", table=CARDS, player=seated[2], connected=False)
        for view in message.get("players", []):
            choices = {choice["action"]: choice for choice in view.get("choices", [])}
            turn = (shown["number"], shown.get("turn", {}).get("number"), view["player"])
            if choices and view["player"] != seated[2] and turn not in decided:
                decided.add(turn)
                choice = next(choices[action] for action in ["double", "stand", *choices] if action in choices)
                price = Decimal(choice.get("price", 0))
                wallet.stake("Rounds/Act", view["player"], price, table=CARDS, round=turn[0], turn=turn[1], **choice)
        if "round" in message and shown["phase"] == "PHASE_ENDED":
            made = [
                each["action"] + " (timed out)" * each.get("timedOut", False) for each in shown.get("decisions", [])
            ]
            print(f"Blackjack, round {shown['number']}: {', '.join(made)}")
            if len(bet_on) == ROUNDS:
                return


def main() -> None:
    cursor = call("Settlements/GetTotals", {})["cursor"]
    limits = {"currency": "GEL", "min": "1", "max": "500"}
    pace = {"labels": {"run": RUN}, "bettingMillis": 1500, "waitForBet": True, "closedMillis": 200, "resultMillis": 200}
    wheel_limits = limits | {"spotMax": {"straight:*": "20"}, "lossCap": "1000", "exactLossCap": True}
    wheel = pace | {"name": "The wheel", "limits": [wheel_limits]}
    cards = pace | {"name": "Blackjack", "limits": [limits], "seatsPerPlayer": 1, "absenceMillis": 300}
    opened = change("Tables/CreateTable", table=WHEEL, ruleset="roulette-european", settings=wheel)
    change("Tables/CreateTable", table=CARDS, ruleset="blackjack", settings=cards)

    wallet = Wallet()
    with closing(wallet.books):
        with ThreadPoolExecutor() as tables:
            for running in [tables.submit(run, wallet) for run in (run_wheel, run_cards)]:
                running.result()
        wallet.credit_from(cursor)
        booked = wallet.net()

    for listed in call("Tables/ListLobby", {"labels": {"run": RUN}})["tables"]:
        table = listed["table"]
        print(f"{table['settings']['name']}: up to {table['mostWon']['GEL']} to win", *listed.get("lastResults", []))
        change("Tables/CloseTable", table=table["id"])
    period = {"from": opened["table"]["round"]["openedAt"], "groupBy": ["GROUPING_TABLE"]}
    totals = [group["totals"] for group in call("Settlements/GetTotals", period)["groups"] if RUN in group["table"]]
    owed = sum(Decimal(each["returned"]) - Decimal(each["staked"]) for each in totals)
    print(f"The players' net result is {booked:.2f} in the wallet, and {owed} by the service's totals")
    sys.exit(booked != owed)


if __name__ == "__main__":
    main()
