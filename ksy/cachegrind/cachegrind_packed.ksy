meta:
  id: cachegrind_packed
  title: profspec's packed memory trace
  application: profspec
  file-extension: packed
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
doc: |
  What `profspec cachesim --pack` writes. The form is this project's own.
  Valgrind neither writes nor reads it, and no implementation is asked to.

  The chunks stand in the order of the trace, so an object is loaded or
  unloaded after all the records before its chunk. Nothing follows the end.
-tools-only: true
seq:
  - id: header
    type: header
  - id: chunks
    type: chunk
    repeat: until
    repeat-until: _.head.kind == chunk_kind::finish
types:
  header:
    seq:
      - id: magic
        contents: [0x89, PTRACE, 0x0a]
      - id: version
        type: u4
        doc: This schema is of version 1.
      - id: origin
        type: u4
        enum: trace_format
        doc: The format of the text that was packed.
  chunk:
    seq:
      - id: head
        type: chunk_head
      - id: body
        size: head.len_body
        type:
          switch-on: head.kind
          cases:
            chunk_kind::block: block
            chunk_kind::command: command
            chunk_kind::load: load
            chunk_kind::unload: unload
            chunk_kind::note: note
            chunk_kind::finish: finish
      - id: checksum
        type: u4
        doc: |
          zlib's CRC-32 of all the file's bytes before it, but for the earlier
          checksums. So it also shows a chunk that was lost or moved.
  chunk_head:
    seq:
      - id: kind
        type: u4
        enum: chunk_kind
      - id: len_body
        type: u4
        doc: At most 2^23.
  block:
    doc: |
      From 1 to 2^18 records, which need no other block to be read. Fetches and
      data records are kept apart. Each record has a head of fixed size, and
      then takes its numbers from a second column. Every column is stored as
      one Zstandard frame, whose window is at most 2^23 bytes.

      A record's numbers are unsigned and little-endian. They are, in order:
      its gap in 4 bytes, if its head has 255 for that; its size in 2 bytes, if
      its head has 0 for that; and its step, in as many bytes as its head's
      `width` says, where 7 stands for 8. An even step adds step / 2 to a base,
      and an odd one takes away (step + 1) / 2, modulo 2^64. That gives the
      address. Every base is 0 at the start of a block.

      No size is 0, and no record's bytes reach 2^64.
    seq:
      - id: num_fetches
        type: u4
      - id: num_data
        type: u4
      - id: fetch_heads
        type: column
        doc: A `fetch_head` for each fetch.
      - id: fetch_numbers
        type: column
      - id: data_heads
        type: column
        doc: A `data_head` for each load, store and modify.
      - id: data_numbers
        type: column
  column:
    seq:
      - id: len_frame
        type: u4
      - id: frame
        size: len_frame
  fetch_head:
    doc: A fetch's base is the address just past the fetch before it.
    seq:
      - id: width_and_size
        type: u1
    instances:
      width:
        value: width_and_size >> 5
      size:
        value: width_and_size & 31
  data_head:
    seq:
      - id: gap
        type: u1
        doc: The fetches since the data record before, or the block's start.
      - id: slot
        type: u1
        doc: |
          The base is the address of the last record with the same slot. A
          writer may choose any slot.
      - id: size
        type: u1
      - id: width_and_kind
        type: u1
    instances:
      width:
        value: width_and_kind >> 5
      kind:
        value: width_and_kind & 31
        doc: 1 for a load, 2 for a store and 3 for a modify.
  command:
    seq:
      - id: text
        size-eos: true
        doc: The traced program and its arguments.
  load:
    doc: Valgrind read the symbols of an object.
    seq:
      - id: svma
        type: u8
        doc: The address that the file states for its `.text` section.
      - id: avma
        type: u8
        doc: The address that the section had in the run.
      - id: path
        size-eos: true
  unload:
    doc: Valgrind dropped the symbols of an object.
    seq:
      - id: avma
        type: u8
      - id: path
        size-eos: true
  note:
    doc: What was said of the text, such as that its log has no end.
    seq:
      - id: line
        type: u8
        doc: Of the text, from 1; or 0 for none.
      - id: len_rule
        type: u1
      - id: rule
        size: len_rule
        doc: The id of a rule of the specification, or nothing.
      - id: message
        size-eos: true
        doc: In UTF-8.
  finish:
    seq:
      - id: num_records
        type: u8
        doc: In all the blocks together. At least 1.
enums:
  trace_format:
    1: lackey
    2: din
    3: xdin
  chunk_kind:
    1: block
    2: command
    3: load
    4: unload
    5: note
    6: finish
