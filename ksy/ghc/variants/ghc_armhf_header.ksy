# Generated from ghc_header.ksy for the variant armhf. Do not edit.

meta:
  id: ghc_armhf_header
  title: GHC closure header of a profiled program (armhf)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: StgHeader
doc: The start of every closure. The last two words are `StgProfHeader`.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/storage/Closures.h GHC 9.0.2, Closures.h
seq:
  - id: info
    -orig-id: info
    type: u4
    doc: The info pointer.
  - id: ccs
    -orig-id: prof.ccs
    type: u4
    doc: Points at the stack that was current at the closure's birth.
  - id: word
    -orig-id: prof.hp
    type: u4
    doc: The profiling word. The run's flags say what it holds.
