# Generated from ghc_ipe_inline_node.ksy for the variant x86_64. Do not edit.

meta:
  id: ghc_x86_64_ipe_inline_node
  title: GHC info-table provenance node, 9.6 (x86_64)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: IpeBufferListNode
doc: The start of one module's table of source positions. Its entries follow it.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h GHC 9.6.6, IPE.h
seq:
  - id: next
    -orig-id: next
    type: u8
    doc: Points at the next registered node. It is 0 in a file.
  - id: strings
    -orig-id: string_table
    type: u8
    doc: Points at the string table.
  - id: num_entries
    -orig-id: count
    type: u8
    doc: How many entries follow.
