"""lvandeve/tmai, run by Node.js from the checkout in $TMAI."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path


class TmaiError(Exception):
    """tmai threw an exception."""


def require_tmai():
    if not (Path(os.environ.get("TMAI", "")) / "ai_lou.js").is_file():
        sys.exit("set TMAI to a checkout of github.com/lvandeve/tmai")
    if not shutil.which("node"):
        sys.exit("tmai needs Node.js 18 or later on the path")


class Tmai:
    """A process that answers the calls of tmai/serve.js."""

    def __enter__(self):
        script = Path(__file__).with_name("tmai") / "serve.js"
        self._node = subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def __call__(self, call, **arguments):
        print(json.dumps({"call": call, **arguments}), file=self._node.stdin, flush=True)
        reply = json.loads(self._node.stdout.readline())
        if "error" in reply:
            raise TmaiError(reply["error"])
        return reply["result"]
