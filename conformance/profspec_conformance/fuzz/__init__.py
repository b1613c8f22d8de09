"""Differential fuzzing: comparing an adapter with the reference on generated inputs.

`targets` lists what the adapter claims, and `sources` makes inputs for each target, mostly from
`parents`, with `moved_values` or `changed_bytes`. `oracle` adds the reference's answer, which makes
an input a case. `search` asks the adapter, shrinks each disagreement by `reduction`, and hands it
to `saving`.
"""
