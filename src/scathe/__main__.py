from scathe.cli.main import main

main()
