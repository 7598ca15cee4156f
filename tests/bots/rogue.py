"""An outside bot with one fault: `rogue.py FAULT FOLDER`. It notes its process ids there."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1], Path(sys.argv[2])
is_first = not any(folder.iterdir())
(folder / str(os.getpid())).touch()
ANSWERS = {
    "nonsense": "thinking\x1b[2J",
    "list": "[1]",
    "nested": "[" * 50_000,
    "float": '{"action": 1.5}',
    "illegal": '{"action": 3007}',
    "error": '{"error": "no plan"}',
}
HELLOS = {"version": {"protocol": 2}, "payment": {"protocol": 1, "payment": "cash"}}

games = decisions = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps(HELLOS.get(fault, {"protocol": 1, "position": "none"})), flush=True)
    elif message["type"] == "reset":
        games, decisions = games + 1, 0
    elif message["type"] == "choose":
        decisions += 1
        answer = json.dumps({"action": message["actions"][0]["id"]})
        if is_first and (games, decisions) == (2, 5):
            if fault == "hang":
                helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
                (folder / str(helper.pid)).touch()
                time.sleep(99)
            if fault == "exit":
                sys.exit(3)
            if fault == "killed":
                os.kill(os.getpid(), signal.SIGTERM)
            while fault in ("flood", "endless"):
                print("x" * 99, end="\n" * (fault == "flood"))
            answer = ANSWERS.get(fault, answer)
        print(answer, flush=True)
if fault == "lingers":
    time.sleep(99)
