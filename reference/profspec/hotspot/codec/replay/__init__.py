"""`hotspot-replay`: the text file from which the JVM can repeat a compilation.

`lines` and `syntax` take the text apart, which needs no layout. `check` and `reader` are then
given one, and read each profile's cells as records.
"""
