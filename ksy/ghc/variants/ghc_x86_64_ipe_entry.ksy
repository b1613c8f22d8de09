# Generated from ghc_ipe_entry.ksy for the variant x86_64. Do not edit.

meta:
  id: ghc_x86_64_ipe_entry
  title: GHC info-table provenance entry, 9.10 to 9.14 (x86_64)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: IpeBufferEntry
doc: Where one info table came from.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h GHC 9.12.2, IPE.h
seq:
  - id: ofs_table_name
    -orig-id: table_name
    type: u4
    doc: The info table's label.
  - id: closure_type
    -orig-id: closure_desc
    type: u4
    doc: The number itself. In GHC 9.10.1, the offset of its decimal text.
  - id: ofs_type
    -orig-id: ty_desc
    type: u4
  - id: ofs_label
    -orig-id: label
    type: u4
  - id: ofs_file
    -orig-id: src_file
    type: u4
  - id: ofs_span
    -orig-id: src_span
    type: u4
    doc: The span, without its file.
