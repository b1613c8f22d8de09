# Generated from ghc_ipe_inline_entry.ksy for the variant armhf. Do not edit.

meta:
  id: ghc_armhf_ipe_inline_entry
  title: GHC info-table provenance entry, 9.6 (armhf)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: IpeBufferEntry
doc: Where one info table came from.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h GHC 9.6.6, IPE.h
seq:
  - id: info
    -orig-id: info
    type: u4
    doc: The info table's address.
  - id: ofs_table_name
    -orig-id: table_name
    type: u4
    doc: Counts from the start of the string table, like every offset.
  - id: closure_type
    -orig-id: closure_desc
    type: u4
    doc: The offset of the number's decimal text.
  - id: ofs_type
    -orig-id: ty_desc
    type: u4
  - id: ofs_label
    -orig-id: label
    type: u4
  - id: ofs_module
    -orig-id: module_name
    type: u4
  - id: ofs_file
    -orig-id: src_file
    type: u4
  - id: ofs_span
    -orig-id: src_span
    type: u4
    doc: The span, without its file.
  - id: padding
    -orig-id: _padding
    size: 4
    doc: Written as 0, and not read.
