"""A gate for workers that have Python and no Java. It reads PLIMSOLL_URL and PLIMSOLL_TOKEN."""

import json
import os
import sys
import time
import urllib.error
import urllib.request


class Blocked(Exception):
    """A blocking check did not pass, so the data should go no further."""


class CouldNotTell(Exception):
    """There is no verdict, nothing could be measured, or the container has no Active check."""


def gate(datastore, container, load_id, timeout=1800, **fields):
    """Reports a load and returns its verdict. `fields` are the load's others, such as attempt."""
    deadline = time.monotonic() + timeout
    load = {"datastore": datastore, "container": container, "load_id": load_id, **fields}
    status, answer = _call("/api/loads?wait=30", load)
    while status == 202:
        if time.monotonic() > deadline:
            raise CouldNotTell(f"No verdict on {container} after {timeout} s.")
        status, answer = _call(answer["link"] + "&wait=30")
    if answer["repeated"]:
        print(f"{container}: load {load_id} was sent before, so its verdict is a repeat.", file=sys.stderr)
    if answer["blocked"]:
        results = [it for it in answer["results"] if it["blocking"]]
        raise Blocked(" ".join(it["message"] for it in results if it["outcome"] in ("failed", "error")))
    doubts = [answer["error"]] if answer["error"] else []
    if answer["unchecked"]:
        doubts.append(f"{datastore}/{answer['container']} has no Active check.")
    if answer["nearest_checked"]:
        doubts.append(f"The nearest container that has one is {datastore}/{answer['nearest_checked']}.")
    if doubts:
        raise CouldNotTell(" ".join(doubts))
    return answer


def _call(path, body=None):
    request = urllib.request.Request(
        os.getenv("PLIMSOLL_URL", "http://127.0.0.1:8080").rstrip("/") + path,
        data=body and json.dumps(body).encode(),
        headers={"Content-Type": "application/json"},
    )
    request.add_unredirected_header("Authorization", "Bearer " + os.getenv("PLIMSOLL_TOKEN", ""))
    try:
        with urllib.request.urlopen(request, timeout=60) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as refusal:
        raise CouldNotTell(f"Plimsoll answers {refusal.code}: {refusal.read().decode()}") from None
    except OSError as failure:
        raise CouldNotTell(f"Plimsoll cannot be reached: {failure}") from None
