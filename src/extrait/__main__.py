from extrait.cli import main

main()
