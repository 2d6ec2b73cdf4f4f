from brelan._cli import main

main()
