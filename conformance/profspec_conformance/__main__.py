from profspec_conformance.cli import main

main()
