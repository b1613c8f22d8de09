"""Files that people mistake for one of ours."""

import re

# The first that matches the start of a file wins.
_SIGNATURES = (
    (rb"adcg|gcda", "gcov count data (.gcda); try gcov-dump"),
    (rb"oncg|gcno", "gcov notes (.gcno); try gcov-dump"),
    (rb"\x81[rR]forpl\xff|\xfflprof[rR]\x81", "raw LLVM profile data; try llvm-profdata show"),
    (rb"\xfflprofi\x81", "indexed LLVM profile data; try llvm-profdata show"),
    (rb"gmon", "gprof data (gmon.out); try gprof"),
    (rb"PERFILE2|2ELIFREP", "Linux perf data; try perf report"),
    (rb"FLR\x00", "a Java Flight Recorder file; try jfr print"),
    (rb"JAVA PROFILE ", "a Java heap dump"),
    (rb"\xca\xfe\xba\xbe", "a Java class file"),
    (
        rb"(?s).*?# (A fatal error has been detected by the Java|There is insufficient memory for)",
        "a JVM's hs_err log; a JIT crash leaves method data in the replay_pid*.log beside it",
    ),
    (rb"# callgrind format|version: 1\r?\ncreator: callgrind", "Callgrind output"),
    (rb"(?s).*?Time and Allocation Profiling Report", "GHC's text report (.prof)"),
    (rb"hdrb", "a GHC event log"),
    (rb"\xcf\xfa\xed\xfe|\xce\xfa\xed\xfe", "a Mach-O file; only ELF is read"),
    (rb"MZ", "a Windows executable; only ELF is read"),
    (rb"\x1f\x8b|\xfd7zXZ\x00|\x28\xb5\x2f\xfd|BZh|PK\x03\x04", "compressed; unpack it first"),
    (rb"\xff\xfe.\x00|\xfe\xff\x00", "UTF-16 text; save it as UTF-8"),
    (rb'(?s)(\xef\xbb\xbf)?\s*\{.*?"format"\s*:', "a document; `profspec build` makes its file"),
    (rb'(\xef\xbb\xbf)?\s*\{\s*"', "JSON"),
)


def seems_to_be(data: bytes) -> str | None:
    head = data[:2048]
    return next((what for pattern, what in _SIGNATURES if re.match(pattern, head)), None)
