from profspec_conformance.cli.app import main

main()
