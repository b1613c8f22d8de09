# Generated from ghc_index_cell.ksy for the variant i386. Do not edit.

meta:
  id: ghc_i386_index_cell
  title: GHC index-table cell (i386)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: IndexTable
doc: One cell of the list in which a stack remembers its pushes.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h GHC 9.0.2, CCS.h
seq:
  - id: cost_centre
    -orig-id: cc
    type: u4
    doc: Points at the cost centre that was pushed.
  - id: stack
    -orig-id: ccs
    type: u4
    doc: Points at the stack that the push gives.
  - id: next
    -orig-id: next
    type: u4
    doc: Points at the next cell, or is 0.
  - id: back_edge
    -orig-id: back_edge
    type: u1
    doc: Not 0 if `stack` is an ancestor, and 0 if it is a child.
  - id: garbage
    size: 3
    doc: Never written from GHC 8.8 on.
