from profspec.cli.main import main

main()
