from sumsift.cli.app import main

main()
