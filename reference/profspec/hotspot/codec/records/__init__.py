"""One method's records, which both formats hold alike.

Reading is `walk`, `areas`, `check`, `reader`. Writing is `positions`, `addresses`, `cell_writer`,
`writer`. Both are handed an `engine`.
"""
