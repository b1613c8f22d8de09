"""The conformance runner: judges an implementation through the adapter protocol.

**Theory of operation.** A *case* is one question with its right answer, such as "what do these
bytes mean?". An *adapter* is the user's program, which hands questions to their implementation. Its
greeting *claims* the formats, operations, variants and parts that it covers. A run has five steps:

1. `suite` loads the cases from their manifests, and selects those that the user asked for.
2. `transport` starts the adapter and sends it each question. The adapter may crash, hang or print
   anything at all, so every exchange is bounded in time and memory. A breakdown fails only the case
   in hand, and the next case gets a new process.
3. `judging` decides which cases the claims cover, and whether each reply is right. A reader's reply
   is compared with the stored answer. A writer is free in layout, so its bytes are checked and
   decoded by the reference, and their meaning is compared. Last, it finds the *level* (core,
   standard or strict) that each claim reached.
4. `diagnosis` guesses which rule explains each failure, and finds the bytes at fault. It never
   changes a verdict.
5. `reports` turns the results into one `Report`, from which every form of output is made.

`fuzz` replaces step 1: it generates inputs, and takes the reference's answers for the right ones.
`cli` parses arguments and prints. The steps hand each other the values in `results`.

**Imports** run one way: cli; fuzz and reports; judging; diagnosis; transport; results; suite.

**Reading order.** spec/protocol.md, then `suite/manifest.py` (what a case is), `results.py` (what
can become of one), `judging/judge.py` (what passes), `judging/run_cases.py` (the loop),
`transport/conversation.py` (one exchange), and `cli/run.py`, which joins them.
"""
