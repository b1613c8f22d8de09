"""One set of rankings over many files, as a JVM writes one for each compilation."""

from collections import Counter
from collections.abc import Iterable, Iterator

from profspec.errors import UsageError
from profspec.formats import Options, Overview
from profspec.hotspot import document as doc
from profspec.hotspot.tools import notes
from profspec.hotspot.views import names, rankings, sites
from profspec.hotspot.views.rankings import Profile
from profspec.hotspot.views.selection import matching
from profspec.values.wording import brief, counted
from profspec.views.tables import top

_Key = tuple[str, bytes, bytes, int]
"""A method's class as it is shown, its name, its descriptor, and its place among its twins."""
_Size = tuple[int, int]


def of_replays(files: Iterable[tuple[str, doc.Replay]], options: Options) -> Overview:
    """Files of one run repeat a profile as it grows, so the largest counts, and not their sum."""
    largest: dict[_Key, tuple[_Size, Profile]] = {}
    keys_in: dict[str, set[_Key]] = {}
    bodies: names.Bodies = {}
    for file, document in files:
        keys_in[file] = set()
        bodies |= names.lambda_bodies(document.methods)
        for key, size, profile in _profiles_in(file, document):
            keys_in[file].add(key)
            if key not in largest or size > largest[key][0]:
                largest[key] = size, profile
    chosen = {key: profile for key, (_, profile) in largest.items()}
    searched, idle = counted(len(keys_in), "file"), set()
    if (wanted := options.get("method")) is not None:
        found = set(map(id, matching([each.method for each in chosen.values()], str(wanted))))
        if not found:
            raise UsageError(f"no profile in {searched} is of a method {brief(wanted)}")
        chosen = {key: each for key, each in chosen.items() if id(each.method) in found}
        idle = {file for file, keys in keys_in.items() if keys.isdisjoint(chosen)}
        searched = f"{len(keys_in) - len(idle):,} of {searched}"
    title = f"{counted(len(chosen), 'method')} in {searched}, each by its largest profile"
    ranked = rankings.rankings(list(chosen.values()), bodies, top(options, rankings.LENGTH))
    return Overview([title, "", *ranked], idle)


def _profiles_in(file: str, document: doc.Replay) -> Iterator[tuple[_Key, _Size, Profile]]:
    """Two methods of one file stay two, even if two class loaders gave them one name."""
    if not document.methods:
        return
    jvm = notes.jvm_in(document)
    twins: Counter[tuple[str, bytes, bytes]] = Counter()
    sized = [(_size(each), each) for each in document.methods]
    for size, method in sorted(sized, key=lambda pair: pair[0], reverse=True):
        name = names.class_name(method.holder), method.name, method.descriptor
        twins[name] += 1
        yield (*name, twins[name]), size, Profile(method, jvm, file)


def _size(method: doc.Method) -> _Size:
    """The method's own count comes second, as it can stand still while a loop runs."""
    return sum(map(_executions, method.records)), method.count or 0


def _executions(site: doc.Site) -> int:
    match site:
        case doc.Branch() | doc.MultiBranch():
            return sum(sites.ways_out(site).values())
        case doc.ReceiverType() | doc.VirtualCall():
            missed = max(int(site.count), 0) + (site.nonprofiled_count or 0)
            return missed + sum(row.count for row in site.receivers)
        case doc.Counter() | doc.Ret():
            return int(site.count)
        case doc.Jump():
            return int(site.taken)
    return 0
