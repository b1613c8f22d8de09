"""Start the conformance runner as the user's shell would.

tox gives its commands another folder, environment and `python`, and parses their arguments a
second time. An adapter needs all of them untouched, so the runner is started from here instead:
it inherits what tox itself was given. That also keeps the user's environment out of tox's logs.
"""

import shlex
import subprocess
import sys
from pathlib import Path

from tox.plugin import impl
from tox.tox_env.api import ToxEnv


@impl
def tox_before_run_commands(tox_env: ToxEnv) -> None:
    if tox_env.name != "conformance" or tox_env.options.command in ("exec", "e"):
        return
    root = tox_env.core["tox_root"]
    config = [] if Path.cwd() == root else ["-c", str(root / "tox.ini")]
    tox = [sys.executable, "-m", "tox"] if sys.argv[0].endswith("__main__.py") else ["tox"]
    invoked_as = shlex.join([*tox, *config, "-e", "conformance", "--"])
    # -I hides the user's PYTHONPATH and folder from the runner, though not from the adapter.
    runner = [tox_env.conf["env_python"], "-I", "-m", "profspec_conformance", "run"]
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    running = subprocess.Popen([*runner, "--invoked-as", invoked_as, *arguments])
    interrupt_environment = tox_env.interrupt

    def interrupt() -> None:
        # A terminal signals the runner too, but a CI server may signal only tox.
        running.terminate()
        interrupt_environment()

    tox_env.interrupt = interrupt  # type: ignore[method-assign]
    status = running.wait()
    # tox takes this as the environment's result, and does not go on to `commands`.
    raise SystemExit(status)
