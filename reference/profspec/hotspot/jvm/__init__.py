"""Reading every profile out of a JVM's memory, whether it runs or was dumped. It is not normative.

libjvm exports tables that give the offset of each field in its own C++ objects (`tables`). They
lead from `java.lang.Object` to every class, and from a class to its methods (`classes`). A method
may have a MethodData object (`method_data`), whose records the codec reads. Its bytecodes and line
numbers say what each record stands for (`code`). Start at `profiles`, which joins these.

Nothing stops a running JVM, so it may free an object, or still be filling one, while that is read.
Each object is therefore checked against what led to it: a method has to name its class, and a
profile its method. A failed check raises `UnsoundError`, and the object is read again.
"""

from profspec.hotspot.jvm.library import supply_from
from profspec.hotspot.jvm.profiles import Profiles, read_profiles

__all__ = ["Profiles", "read_profiles", "supply_from"]
