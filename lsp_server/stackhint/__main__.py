from stackhint.cli.main import main

main()
