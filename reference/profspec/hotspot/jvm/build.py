"""Which JVM this is: its exact release, and the layout of its records."""

import re
from typing import NamedTuple

from profspec.errors import UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.jvm.reading import Reader, require
from profspec.hotspot.jvm.tables import Tables
from profspec.hotspot.releases import RELEASES, Release
from profspec.hotspot.variants import DEFAULT_WIDTH, WIDTHS, RecordLayout, preset
from profspec.values.scalars import Name

_VERSION = "Abstract_VM_Version::"


class Build(NamedTuple):
    origin: doc.Origin
    jdk: int
    release: Release
    layout: RecordLayout
    is_jvmci: bool

    @property
    def variant(self) -> doc.VariantName:
        is_narrow = self.release.variant == "jdk17" and self.layout.len_cell == 4
        return "jdk17-32bit" if is_narrow else self.release.variant

    @property
    def object_variant(self) -> doc.ObjectVariantName:
        return "jdk27" if self.jdk == 27 else "jdk26" if self.jdk == 26 else self.variant


def build_of(reader: Reader, tables: Tables) -> Build:
    def text(field: str) -> bytes:
        return reader.string(reader.word(tables.statics[_VERSION + field]))

    # As in "OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on".
    about, exact = text("_s_internal_vm_info_string"), text("_s_vm_release")
    if _VERSION + "_vm_security_version" in tables.statics:
        jdk = reader.number(tables.statics[_VERSION + "_vm_major_version"], 4)
    else:  # Up to JDK 8, the JVM had a version of its own.
        jdk = 8
        exact = next(iter(re.findall(rb"\((1\.8\.[^)]*)\)", about)), exact)
    origin = doc.Origin(name=Name(about.partition(b" (")[0]), release=Name(exact))
    is_jvmci = tables.has_flag("EnableJVMCI")
    release = _release(jdk, is_jvmci, origin)
    widths = (
        tables.flag("TypeProfileWidth", DEFAULT_WIDTH),
        tables.flag("BciProfileWidth", DEFAULT_WIDTH),
        tables.flag("MethodProfileWidth", 0) if jdk <= 11 else 0,
    )
    require(all(width in WIDTHS for width in widths))
    layout = RecordLayout(
        reader.word_size,
        reader.byte_order == "big",
        preset(release.variant).is_wide,
        is_jvmci and release.counts_failed_checks,
        *widths,
    )
    return Build(origin, jdk, release, layout, is_jvmci)


def _release(jdk: int, is_jvmci: bool, origin: doc.Origin) -> Release:
    if jdk == 8:
        return RELEASES["jdk8-graal" if is_jvmci else "jdk8"]
    for release in RELEASES.values():
        if release.jdks[0] <= jdk <= release.jdks[1]:
            return release
    *_, last = RELEASES.values()
    raise UsageError(f"this is JDK {origin.release}; only JDK 8 to {last.title} are known")
