"""The rule that defines each key of the area's documents and messages. The first match wins."""

from profspec.rules import RuleId

TABLE_RULES: dict[str, RuleId] = {
    "invoke": "O64-INVOKE",
    "branch": "O64-BRANCH",
    "switch": "O64-SWITCH",
    "compgoto": "O64-COMPGOTO",
    "loop": "O64-LOOP",
    "short_circuit": "O64-SHORT-CIRCUIT",
    "call": "O64-CALL",
    "icall": "O64-ICALL",
    "value": "O64-VALUE",
    "value_fp_bin": "O64-VALUE-FP-BIN",
    "edge": "O64-EDGE",
    "cg_value": "O64-CG-VALUE",
    "stride": "O64-STRIDE",
    "cache": "O64-CACHE",
}
_TOP_TABLES = ("icall", "cg_value", "stride")

KEY_RULES: dict[str, RuleId] = {
    "* identify *": "O64-IDENTIFY",
    "* lookup *": "O64-LOOKUP",
    "* fill-value *": "O64-FILL-VALUE",
    "* fill-top address": "O64-FILL-STRIDE",
    "* fill-top stride_steps": "O64-FILL-STRIDE",
    "* fill-top zero_std_counter": "O64-FILL-STRIDE",
    "* fill-top input.runtime": "O64-FILL-TOP-MOVE",
    "* fill-top *": "O64-FILL-TOP",
    "* merge units[].address": "O64-MERGE-ADDRESS",
    "* merge *.in_out_same": "O64-MERGE-CALL",
    "* merge *.value[].values*": "O64-MERGE-VALUE",
    "* merge *.value_fp_bin*": "O64-MERGE-FP-BIN",
    "* merge *[].values*": "O64-MERGE-TOP",
    "* merge *[].counters*": "O64-MERGE-TOP",
    **{f"* merge *.{table}[].*": "O64-MERGE-COUNTERS" for table in (*_TOP_TABLES, "cache")},
    "* merge *.tables.*": "O64-MERGE-SUM",
    "* merge units*": "O64-MERGE-UNITS",
    "* merge *": "O64-MERGE-KIND",
    **{f"* *.tables.{table}": rule for table, rule in TABLE_RULES.items()},
    **{f"* *.tables.{table}[]*": rule for table, rule in TABLE_RULES.items()},
    "* units[].tables*": "O64-FAMILY",
    "* units[].name": "O64-NAME-BYTES",
    "* units[].*": "O64-PU-FIELDS",
    "* units*": "O64-PU-ORDER",
    "*": "O64-HEADER",
}
