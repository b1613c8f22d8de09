"""Completion in the user's shell, by argcomplete."""

import os
import shlex
from argparse import ArgumentParser
from pathlib import Path

from argcomplete import autocomplete, shellcode

from profspec.errors import UsageError
from profspec.files import write_output

# For each shell, from the home folder: the script, and the start-up file that has to read it.
_PLACES = {
    "bash": (".bash_completions/{}.sh", ".bashrc"),
    "zsh": (".zfunc/_{}", ".zshrc"),
    "fish": (".config/fish/completions/{}.fish", None),
}


def complete(parser: ArgumentParser) -> None:
    """Answer the shell's question, and end the process."""
    autocomplete(parser, always_complete_options=False)


def script(program: str) -> str:
    return str(shellcode([program], shell=_shell()))


def install(program: str) -> str:
    """Set completion up, and say what was done."""
    shell = _shell()
    pattern, start_up = _PLACES[shell]
    path = Path.home() / pattern.format(program)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_output(path, script(program).encode())
    if start_up:
        line = f"source {shlex.quote(str(path))}"
        if shell == "zsh":
            line = f"(( $+functions[compdef] )) || {{ autoload -Uz compinit; compinit }}; {line}"
        with (Path.home() / start_up).open("a+b") as settings:
            settings.seek(0)
            if os.fsencode(path) not in settings.read():
                settings.write(os.fsencode(f"\n{line}\n"))
    return f"{shell} completion is in {path}, and takes effect in a new terminal"


def _shell() -> str:
    name = Path(os.environ.get("SHELL", "")).name
    if name not in _PLACES:
        raise UsageError(f"completion is for {', '.join(_PLACES)}; set SHELL to one of them")
    return name
