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
HOSTILE = (
    "\x1b[2J\x00\x08\ufffe\u202e]]></pre><script>alert(1)</script>&``` [a](b) @all |\r\nPASSED"
)
seen = []


def send(request, end="\n", **reply):
    print(json.dumps({"id": request["id"], **reply}), end=end, flush=True)


def answer(request, **changes):
    send(request, status="ok", value=DOCUMENT | {"units": [UNIT | changes]})


def record(*pids):
    with Path("pids").open("a") as log:
        print(*pids, file=log)


def start_children():
    """One in this process group, one in a session of its own, and a daemon with no parent."""
    plain = subprocess.Popen(["sleep", "60"])
    apart = subprocess.Popen(["sleep", "60"], start_new_session=True)
    script = "sleep 60 >/dev/null & echo $!"
    daemon = subprocess.check_output(["sh", "-c", script], start_new_session=True)
    record(os.getpid(), plain.pid, apart.pid, int(daemon))


def leave_child(request):
    record(subprocess.Popen(["sleep", "60"]).pid)
    sys.exit(0)


def segfault(request):
    import ctypes
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def eat_memory(request):
    # It stops at 600 MiB, in case the runner does not stop it.
    eaten = [b"x" * 2**20 for _ in range(600)]
    time.sleep(60)
    return eaten


def send_gigabyte(request):
    sys.stdout.write(f'{{"id": {request["id"]}, "status": "ok", "value": "')
    for _ in range(1024):
        sys.stdout.write("x" * 2**20)
    print('"}', flush=True)


def be_hostile(request):
    os.write(2, HOSTILE.encode() + b"\xff\n")
    if request["id"] % 2:
        send(request, status="error", message=HOSTILE)
    else:
        answer(request, name=HOSTILE)


def wait_for_company(request):
    record(os.getpid())
    while len(set(Path("pids").read_text().split())) < 2:
        time.sleep(0.01)
    answer(request)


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
    "segfault": segfault,
    "close-output": lambda request: (os.close(1), time.sleep(60)),
    "eat-memory": eat_memory,
    "child-eats-memory": lambda request: os.wait() if os.fork() else eat_memory(request),
    "gigabyte": send_gigabyte,
    "huge-answer": lambda request: answer(request, name="x" * 2**22),
    "state": lambda request: answer(request, name="f" * len(seen)),
    "hostile": be_hostile,
    "company": wait_for_company,
    "children": lambda request: (start_children(), answer(request)),
    "children-exit": lambda request: (start_children(), sys.exit(1)),
    "children-hang": lambda request: (start_children(), time.sleep(60)),
    "name-rule": lambda request: send(request, status="rejected", rule="O64-HEADER-SIZE"),
    "chatter": lambda request: (sys.stderr.write("log\n" * 2**20), answer(request)),
    "nan": lambda request: answer(request, size=float("nan")),
    "leave-child": leave_child,
    "hang": lambda request: time.sleep(60),
    "no-line-end": lambda request: send(request, end="", status="ok", value=DOCUMENT),
    "noise": lambda request: (print("debug: reading"), answer(request)),
    "noise-after": lambda request: send(request, end="\ndone\n", status="ok", value=DOCUMENT),
    "not-utf8": lambda request: os.write(1, b'{"id":1,"status":"error","message":"\xff"}\n'),
    "deep": lambda request: print('{"id":1,"status":"ok","value":' + "[" * 10**5, flush=True),
    "wrong-id": lambda request: answer({"id": 99}),
    "key-twice": lambda request: print(
        f'{{"id":{request["id"]},"status":"ok","value":{{"a":[{{"b":1,"b":1}}]}}}}', flush=True
    ),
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
            name = HOSTILE if behaviour == "hostile" else "mini"
            value = {"protocol": 1, "name": name, "version": "0", "claims": json.loads(claims)}
            send(request, status="ok", value=value)
        elif request["op"] == "encode":
            data = base64.b64encode(Path("written").read_bytes()).decode()
            send(request, status="ok", value={"data": data})
        elif word == b"bad":
            send(request, status="rejected")
        else:
            seen.append(word)
            BEHAVIOURS.get(behaviour if word.startswith(b"trigger") else "honest", answer)(request)
        if word == b"then stop reading":
            time.sleep(60)
    if behaviour == "farewell":
        print("goodbye")


if __name__ == "__main__":
    main(*sys.argv[1:])
