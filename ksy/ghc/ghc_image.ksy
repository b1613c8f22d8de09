meta:
  id: ghc_image
  title: Image of part of a GHC program's memory
  application: profspec
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
doc: |
  Ranges of a process's memory, and where to start reading them. This container
  is profspec's invention, and no GHC tool writes it. Its own numbers are
  little-endian on every target.
-debug: true
seq:
  - id: header
    type: header
  - id: ranges
    type: memory_range
    repeat: expr
    repeat-expr: header.num_ranges
types:
  header:
    doc: The start of every image.
    seq:
      - id: magic
        contents: [GHCIMG, 0x0d, 0x0a]
      - id: version
        type: u1
        valid: 1
      - id: content
        type: u1
        enum: contents
        valid:
          in-enum: true
      - id: target
        type: u1
        enum: targets
        valid:
          in-enum: true
      - id: reserved
        type: u1
        doc: Written as 0, and not read.
      - id: num_ranges
        type: u4
      - id: start
        type: u8
        doc: The address of `CCS_MAIN`, or of the IPE node.
      - id: cc_list
        type: u8
        doc: The address of the pointer variable `CC_LIST`. Not read for IPE.
  memory_range:
    doc: Bytes at consecutive addresses.
    seq:
      - id: address
        type: u8
      - id: len_data
        type: u4
      - id: data
        size: len_data
enums:
  contents:
    1: stacks
    2: ipe_9_10_1
    3: ipe_9_12
    6: ipe_9_6
  targets:
    1: x86_64
    2: i386
    3: armhf
    4: s390x
