"""Bytes that are no replay file, so that an identifier of replay files cannot always say yes."""

from itertools import cycle

from casegen.builder import Cases
from casegen.hotspot.replays import START, line
from profspec import registry

_PROFILE = line()
_NEAR_MISSES = {
    "longer-kinds": f"ciMethodDatas{_PROFILE[12:]}JvmtiExports a 0\n",
    "shorter-kinds": f"ciMethodDat{_PROFILE[12:]}Jvmti a 0\n",
    "lower-case": (START + _PROFILE).lower(),
    "kinds-inside-lines": "A replay file has JvmtiExport lines,\nand then ciMethodData lines.\n",
    "commented-out": f"// {START}// {_PROFILE}",
    "kinds-before-punctuation": "ciMethodData::ciMethodData()\nJvmtiExport::post()\n",
    "kinds-after-a-form-feed": "one page\fJvmtiExport a 0\n",
    "longer-other-kinds": "versions 2\ncompiled a/B\nciMethods 3\n",
    "other-comment": "# 5 objects found\n",
    "crash-report": (
        "#\n# A fatal error has been detected by the Java Runtime Environment:\n#\n"
        "# Compiler replay data is saved as:\n# replay_pid7.log\n"
        "V  [libjvm.so+0x5d1f20]  ciMethodData::load_data()+0x30\n"
    ),
    "cells-alone": "orig 0 data 2 0x9 0x0 oops 0 methods 0\n",
    "blank-lines": "\n \r\n",
}
"""In each, a reader would skip every line (HS-REPLAY-LINES)."""


def add(cases: Cases) -> None:
    variants = registry.find_format("hotspot-replay").variants
    for (name, text), variant in zip(_NEAR_MISSES.items(), cycle(variants)):
        about = f"Text that comes near to a replay file: {name}."
        fields = {"format": "hotspot-replay", "variant": variant, "rejected": "ID-UNKNOWN"}
        cases.add("identify", f"invalid/near-{name}", about, "ID-UNKNOWN", text, **fields)
    for variant in variants:
        cases.add(
            "identify",
            f"invalid/picture-{variant}",
            "The start of a GIF picture.",
            "ID-UNKNOWN",
            b"GIF89a\x01\x00\x01\x00",
            format="hotspot-replay",
            variant=variant,
            rejected="ID-UNKNOWN",
        )
