"""Differential fuzzing: comparing an adapter with the reference on generated inputs.

`targets` lists what the adapter claims, and `sources` makes inputs for each target, mostly by
`mutation` of valid ones. `oracle` adds the reference's answer, which makes an input a case.
`search` asks the adapter, shrinks each disagreement by `reduction`, and hands it to `saving`.
"""
