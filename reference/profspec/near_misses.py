"""Files that people mistake for one of ours: what each is, and what to do with it."""

import re

from profspec.files import HEAD
from profspec.values.wording import brief

TRACE_RECORDS = "a record such as ' L 00407000,8' (lackey), '0 407000' (din) or 'r 407000 8' (xdin)"
A_DOCUMENT = "a document; `profspec build` makes its file"
DOCUMENT_LIST = "a list of documents; `profspec show` reads it, and `jq '.[0]'` takes one out"
OTHER_JSON = "JSON, but not a document, which has the key `format`"
_PACKED = "data, which is unpacked only if its name ends in"
_VALGRIND = rb"(?s).*?==[\d:. ]+== "
# The first that matches the start of a file wins.
_SIGNATURES = (
    (rb"adcg|gcda", "gcov count data (.gcda); try gcov-dump"),
    (rb"oncg|gcno", "gcov notes (.gcno); try gcov-dump"),
    (rb" +-: +0:Source:", "a listing by gcov; read it as text"),
    (rb"\x81[rR]forpl\xff|\xfflprof[rR]\x81", "raw LLVM profile data; try llvm-profdata show"),
    (rb"\xfflprofi\x81", "indexed LLVM profile data; try llvm-profdata show"),
    (rb"BC\xc0\xde|\xde\xc0\x17\x0b", "LLVM bitcode; only ELF objects are read"),
    (rb"gmon", "gprof data (gmon.out); try gprof"),
    (rb"PERFILE2|2ELIFREP", "Linux perf data; try perf report"),
    (rb"FLR\x00", "a Java Flight Recorder file; try jfr print"),
    (rb"JAVA PROFILE ", "a Java heap dump; open it in a heap analyser"),
    (rb"\xca\xfe\xba\xbe", "a Java class file; try javap"),
    (
        rb"(?s).*?# (A fatal error has been detected by the Java|There is insufficient memory for)",
        "a JVM's hs_err log; a JIT crash leaves method data in the replay_pid*.log beside it",
    ),
    (rb"(?s).*?<hotspot_log ", "HotSpot's compilation log; open it in JITWatch"),
    (
        rb"(?s)(version: .{,9})?creator: xdebug",
        "a PHP profile by Xdebug, in Callgrind's format; open it in KCachegrind",
    ),
    (
        rb"# callgrind format|version: [\d.]+\r?\n(creator|cmd|pid):|events: ",
        "a profile in Callgrind's format; try callgrind_annotate or KCachegrind",
    ),
    (rb"(?s)desc: .*?\ntime_unit: ", "a heap profile by Massif; try ms_print"),
    (
        _VALGRIND + rb"(Cachegrind, a |I +refs: )",
        "what Cachegrind printed; its counts are in the file cachegrind.out.PID, so give that",
    ),
    (
        _VALGRIND + rb"(Memcheck|Callgrind|Massif|Helgrind|DHAT|drd|Nulgrind), ",
        "the log of another Valgrind tool; for a trace, use --tool=lackey --trace-mem=yes",
    ),
    (
        rb"(?s)-{80}\r?\n(-- Metadata|I1 cache:|Command:|Profile data file)",
        "a listing by cg_annotate; give the cachegrind.out file that it was made from",
    ),
    (
        rb"(?s).*?Time and Allocation Profiling Report",
        "GHC's text report (.prof); read it as text, or have +RTS -pj write JSON",
    ),
    (rb'JOB "', "GHC's heap profile (.hp); try hp2ps"),
    (rb"hdrb", "a GHC event log; try ghc-events show"),
    (rb"Tix \[", "GHC's coverage counts (.tix); try hpc report"),
    (rb"\x01\xfa\xce\x64|\x00\x01\xfa\xce", "a GHC interface file (.hi); give the .o beside it"),
    (
        rb"(?s)\x7fELF.(\x01.{10}\x04\x00|\x02.{10}\x00\x04)",
        "a core dump; for a Haskell program's, run `profspec ghc profile EXECUTABLE CORE`",
    ),
    (rb"ProblemType: ", "an Apport crash report; `apport-unpack` takes the core dump out of it"),
    (rb"<bigaf>\n|<aiaff>\n", "an AIX archive; only ELF is read"),
    (rb"\x00asm", "a WebAssembly module; only ELF is read"),
    (rb"\xcf\xfa\xed\xfe|\xce\xfa\xed\xfe", "a Mach-O file; only ELF is read"),
    (rb"(?s)\x64[\x86\xaa].{14}\x00\x00", "a Windows (COFF) object; only ELF is read"),
    (rb"MZ", "a Windows executable; only ELF is read"),
    (rb"\x1f\x8b", f"gzip {_PACKED} .gz"),
    (rb"\xfd7zXZ\x00", f"xz {_PACKED} .xz"),
    (rb"\x28\xb5\x2f\xfd", f"zstd {_PACKED} .zst"),
    (rb"BZh[1-9]", f"bzip2 {_PACKED} .bz2"),
    (rb"\x04\x22\x4d\x18", "lz4 data; unpack it first"),
    (rb"(?s)PK\x03\x04|7z\xbc\xaf|.{257}ustar", "an archive of files; unpack it first"),
    (rb"\xff\xfe.\x00|\xfe\xff\x00|([ -~]\x00){8}", "UTF-16 text; save it as UTF-8"),
    (rb"version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the file itself"),
    (rb"(?i)\s*<(!doctype html|html)", "a web page; download the raw file instead"),
    (rb'\s*\[\s*\{\s*"document_version"', DOCUMENT_LIST),
    (rb'(?s)\s*\{.*?"format"\s*:', A_DOCUMENT),
    (rb'\s*(\[\s*)?\{\s*"', OTHER_JSON),
)


def seems_to_be(data: bytes) -> str | None:
    head = data[:2048].removeprefix(b"\xef\xbb\xbf")
    return next((what for pattern, what in _SIGNATURES if re.match(pattern, head)), None)


def starts_like_json_object(head: bytes) -> bool:
    """In UTF-8 or UTF-16, with or without a byte-order mark."""
    return re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+\{", head) is not None


def looks_like_document(data: bytes) -> bool:
    """Whether it is meant as JSON and has the key `format`, which may be its last."""
    if not starts_like_json_object(data[:HEAD]):
        return False
    return re.search(rb"""format["']\s*:""", data.replace(b"\0", b"")) is not None


def describe_unknown(data: bytes) -> str:
    """What can be said of bytes that no format recognises."""
    if not data.strip():
        return (
            "it is empty, as a killed program leaves its profile; "
            "for GHC's .prof, `profspec ghc profile` recovers it from a core dump or a process"
        )
    if other := seems_to_be(data):
        return f"it seems to be {other}"
    line = data[:2048].lstrip().splitlines()[0] if data[:2048].strip() else b""
    if (text := line.decode(errors="replace").expandtabs(1)).isprintable() and "\ufffd" not in text:
        hint = "more numbers after a record are ignored if you give --format"
        return f"it is text that starts {brief(text)}; in a trace, expected {TRACE_RECORDS}; {hint}"
    return f"it starts with {data[:8].hex(' ')}; if it has no signature, give --format or --variant"
