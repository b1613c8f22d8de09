"""The rule that defines each key of the area's documents and messages. The first match wins."""

from profspec.rules import RuleId

KEY_RULES: dict[str, RuleId] = {
    "* identify *": "CG-IDENTIFY",
    "* simulate input.caches*": "CG-SET-INDEX",
    "* simulate counters*": "CG-COUNTERS",
    "lackey *": "CG-LACKEY-RECORD",
    "din *": "CG-DIN-RECORD",
    "xdin *": "CG-XDIN-RECORD",
    "* unpack-geometry is_undefined": "CG-UNDEFINED",
    "* unpack-geometry *": "CG-CACHE-T",
    "* parse-geometry *": "CG-VALUE",
    "* check-geometry *": "CG-CHECK-ORDER",
    "* configure input.options*": "CG-OPTION-NAME",
    "* configure input.detected[].is_micro_op": "CG-MICRO-OP",
    "* configure input.platform": "CG-DEFAULTS",
    "* configure input.register_size": "CG-REGISTER",
    "* configure LL.assoc": "CG-ROUND-LL",
    "* configure *": "CG-DETECT-PICK",
    "cachegrind-out * caches*": "CG-OUT-CACHES",
    "cachegrind-out * lines*": "CG-OUT-BODY",
    "cachegrind-out * summary*": "CG-OUT-TOTALS",
    "cachegrind-out *": "CG-OUT-HEADER",
}
