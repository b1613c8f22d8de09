"""A one-shot command, which is started for each case and prints its answer."""

import base64
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from profspec import protocol
from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec_conformance.results import Failure, Fault
from profspec_conformance.transport import hints
from profspec_conformance.transport.implementation import Answer, Implementation, Question
from profspec_conformance.transport.process import (
    AdapterError,
    Process,
    describe_exit,
)
from profspec_conformance.transport.repeated_keys import refuse_repeated_keys

REJECTED = 65
"""EX_DATAERR of sysexits.h."""
_PLACEHOLDER = re.compile(r"\{(file|input|op|format|variant)\}")
_RULE_LIKE = re.compile(r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)+")


class OneShot(Implementation):
    """A one-shot command sends no greeting, so one is made from the claims that the user states."""

    def __init__(
        self,
        command: Sequence[str],
        claims: Sequence[protocol.Claim],
        timeout: float,
        memory_limit: int,
    ) -> None:
        super().__init__(command, timeout, memory_limit)
        self._has_started = False
        operations = {op for claim in claims for op in claim.operations}
        if len(operations) > 1 and not any("{op}" in word for word in command):
            raise UsageError("the command claims several operations; tell it which with {op}")
        self.greeting = protocol.Greeting(
            protocol=protocol.VERSION,
            name=Path(command[0]).name,
            version="(one-shot)",
            claims=list(claims),
        )

    def ask(self, question: Question) -> Answer:
        with tempfile.TemporaryDirectory(prefix="profspec-", ignore_cleanup_errors=True) as folder:
            values = _write_input(question, Path(folder))
            command = [_PLACEHOLDER.sub(lambda m: values[m[1]], word) for word in self._command]
            try:
                with Path(values["file"]).open("rb") as stdin:
                    process = Process(command, self._memory_limit, self.aborted, stdin)
            except UsageError as error:
                if not self._has_started:
                    raise
                return Answer(Failure(Fault.CRASH, str(error)))
            try:
                reply = self._reply(question, process.wait(self._timeout), process)
            except AdapterError as error:
                reply = Failure(error.fault, str(error))
            finally:
                self._has_started = True
                process.kill()
        return Answer(reply, process.stderr)

    def _reply(self, question: Question, status: int, process: Process) -> protocol.Reply | Failure:
        output = process.unread
        if status in (126, 127) and not self._has_started:
            # With these, a shell or the dynamic loader says that it could not start the program.
            raise UsageError(f"cannot start: {describe_exit(status)}\n{process.stderr.rstrip()}")
        if status == REJECTED:
            words = _RULE_LIKE.findall(process.stderr)
            return protocol.Rejected(id=0, rule=next((w for w in words if w in all_rules()), None))
        if status < 0:
            return Failure(Fault.CRASH, describe_exit(status))
        if status > 0:
            return protocol.Error(id=0, message=f"{describe_exit(status)}, not 0 or {REJECTED}")
        if question.op == "encode":
            return protocol.Ok(id=0, value={"data": base64.b64encode(output).decode()})
        try:
            value = msgspec.json.decode(output)
            refuse_repeated_keys(output, value)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            silent = f"it printed nothing; to reject the input, exit with status {REJECTED}"
            message = hints.not_json(output, error) if output.strip() else silent
            return Failure(Fault.VIOLATION, message)
        return protocol.Ok(id=0, value=value)


def _write_input(question: Question, folder: Path) -> dict[str, str]:
    """Write the question's files, and return what each placeholder stands for."""
    rest = {key: value for key, value in question.input.items() if key != "data"}
    if "data" in question.input:
        main = base64.b64decode(question.input["data"])
    else:
        main = msgspec.json.encode(rest["document"] if question.op == "encode" else rest)
    (folder / "case").write_bytes(main)
    (folder / "input.json").write_bytes(msgspec.json.encode(rest))
    request = question.request(0)
    return {
        "file": str(folder / "case"),
        "input": str(folder / "input.json"),
        "op": request.op,
        "format": request.format or "",
        "variant": request.variant or "",
    }
