"""Drives stomp.py for stomp-clients.spec.ts, and prints what it saw as JSON.

Arguments: the connection class (such as Connection12), the port and a token.
"""
import json
import queue
import sys

import stomp

kind, port, token = sys.argv[1:]
messages, receipts = queue.Queue(), queue.Queue()


class Listener(stomp.ConnectionListener):
    def on_message(self, frame):
        messages.put(frame)

    def on_receipt(self, frame):
        receipts.put(frame.headers["receipt-id"])

    def on_error(self, frame):
        print(frame.body, file=sys.stderr)


def confirmed(act, *arguments, **headers):
    act(*arguments, receipt="done", **headers)
    assert receipts.get(timeout=15) == "done"


def naming(frame):
    """The arguments by which this version acknowledges a message."""
    headers = frame.headers
    if kind == "Connection12":
        return [headers["ack"]]
    return [headers["message-id"]] + ([headers["subscription"]] if kind == "Connection11" else [])


broker = getattr(stomp, kind)([("127.0.0.1", int(port))], auto_decode=False)
broker.set_listener("test", Listener())
broker.connect("any", token, wait=True)
confirmed(broker.subscribe, "/queue/in", id="1", ack="client-individual")
first, second = messages.get(timeout=15), messages.get(timeout=15)

# Passes the first on and acknowledges it, as one transaction.
transaction = broker.begin()
broker.send(
    "/topic/out.copy",
    first.body,
    content_type=first.headers["content-type"],
    headers={"note": first.headers["note"], "persistent": "true", "transaction": transaction},
)
broker.ack(*naming(first), transaction=transaction)
confirmed(broker.commit, transaction)

if kind == "Connection10":
    confirmed(broker.ack, *naming(second))
else:
    confirmed(broker.nack, *naming(second), error="KeyError: 'sku'", requeue="false")
broker.disconnect(receipt="bye")
print(json.dumps({"body": first.body.hex(), "note": first.headers["note"]}))
