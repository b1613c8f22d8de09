"""The fast engine: the plain engine's answers, sooner.

`engine` reads and writes one record with `struct`, for any of the plain readers and writers. The
other modules do a whole image at once. They raise `UnusualError` at whatever they do not expect,
and the plain reader or writer then takes over, to give the answer or to word the error.

numpy is not used: importing it takes as long as reading an image of 4 MB.
"""
