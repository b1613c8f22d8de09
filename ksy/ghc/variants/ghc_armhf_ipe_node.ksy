# Generated from ghc_ipe_node.ksy for the variant armhf. Do not edit.

meta:
  id: ghc_armhf_ipe_node
  title: GHC info-table provenance node, 9.10 to 9.14 (armhf)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: IpeBufferListNode
doc: One module's table of source positions.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h GHC 9.12.2, IPE.h
seq:
  - id: next
    -orig-id: next
    type: u4
    doc: Points at the next registered node. It is 0 in a file.
  - id: compressed
    -orig-id: compressed
    type: u4
    valid:
      max: 1
    doc: It is 1 if the entries and the strings are each a zstd frame.
  - id: num_entries
    -orig-id: count
    type: u4
  - id: tables
    -orig-id: tables
    type: u4
    doc: Points at an info pointer for each entry. Never compressed.
  - id: entries
    -orig-id: entries
    type: u4
    doc: Points at the entries.
  - id: len_entries
    -orig-id: entries_size
    type: u4
    doc: Their size when not compressed.
  - id: strings
    -orig-id: string_table
    type: u4
    doc: Points at the string table.
  - id: len_strings
    -orig-id: string_table_size
    type: u4
    doc: Its size when not compressed.
  - id: ofs_unit
    -orig-id: unit_id
    type: u4
    doc: Counts from the start of the string table, like every offset.
  - id: ofs_module
    -orig-id: module_name
    type: u4
