from nomicbot.cli import main

main()
