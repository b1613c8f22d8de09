"""A tiny adapter that misbehaves on purpose: `miniature.py BEHAVIOUR [CLAIMS]`.

Its "files" are words. It rejects `bad`, misbehaves on `trigger`, and answers DOCUMENT to the rest.
"""

import base64
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

TABLES = {"invoke": [{"invoke": 1}], "branch": [{"taken": 2, "not_taken": 3}]}
UNIT = {"name": "f", "address": "0x20000000000001", "tables": TABLES}
DOCUMENT = {"format": "open64", "variant": "key", "units": [UNIT]}


def send(request, end="\n", **reply):
    print(json.dumps({"id": request["id"], **reply}), end=end, flush=True)


def answer(request, **changes):
    send(request, status="ok", value=DOCUMENT | {"units": [UNIT | changes]})


def leave_child(request):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    Path("child.pid").write_text(str(child.pid))
    sys.exit(0)


def flood(stream):
    while True:
        stream.write("x" * 65536)


BEHAVIOURS = {
    "honest": answer,
    "lie": lambda request: answer(request, tables=TABLES | {"branch": [{"taken": 9}]}),
    "round": lambda request: answer(request, address=2**53),
    "reject": lambda request: send(request, status="rejected", message="\x1b[2Jno\nPASSED"),
    "unsupported": lambda request: send(request, status="unsupported"),
    "error": lambda request: send(request, status="error", message="out of memory"),
    "exit": lambda request: sys.exit("last words"),
    "killed": lambda request: os.kill(os.getpid(), signal.SIGKILL),
    "leave-child": leave_child,
    "hang": lambda request: time.sleep(60),
    "no-line-end": lambda request: send(request, end="", status="ok", value=DOCUMENT),
    "noise": lambda request: (print("debug: reading"), answer(request)),
    "noise-after": lambda request: send(request, end="\ndone\n", status="ok", value=DOCUMENT),
    "not-utf8": lambda request: os.write(1, b'{"id":1,"status":"error","message":"\xff"}\n'),
    "deep": lambda request: print('{"id":1,"status":"ok","value":' + "[" * 10**5, flush=True),
    "wrong-id": lambda request: answer({"id": 99}),
    "no-value": lambda request: send(request, status="ok"),
    "flood": lambda request: flood(sys.stdout),
    "flood-stderr": lambda request: flood(sys.stderr),
}


def main(behaviour, claims='[{"format": "open64", "operations": ["identify", "decode"]}]'):
    for line in sys.stdin:
        request = json.loads(line)
        with Path("requests.jsonl").open("a") as log:
            log.write(line)
        word = base64.b64decode(request.get("input", {}).get("data", ""))
        if request["op"] == "hello":
            value = {"protocol": 1, "name": "mini", "version": "0", "claims": json.loads(claims)}
            send(request, status="ok", value=value)
        elif request["op"] == "encode":
            data = base64.b64encode(Path("written").read_bytes()).decode()
            send(request, status="ok", value={"data": data})
        elif word == b"bad":
            send(request, status="rejected")
        else:
            BEHAVIOURS.get(behaviour if word == b"trigger" else "honest", answer)(request)
    if behaviour == "farewell":
        print("goodbye")


if __name__ == "__main__":
    main(*sys.argv[1:])
