# Generated from ghc_update_frame.ksy for the variant s390x. Do not edit.

meta:
  id: ghc_s390x_update_frame
  title: GHC update frame of a profiled program (s390x)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: be
-orig-id: StgUpdateFrame
doc: What entering a thunk pushes on the thread's stack.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/storage/Closures.h GHC 9.0.2, Closures.h
seq:
  - id: info
    -orig-id: header.info
    type: u8
    doc: The info pointer.
  - id: ccs
    -orig-id: header.prof.ccs
    type: u8
    doc: Points at the stack of the code that forced the thunk.
  - id: garbage
    -orig-id: header.prof.hp
    size: 8
    doc: Never written.
  - id: updatee
    -orig-id: updatee
    type: u8
    doc: Points at the thunk.
