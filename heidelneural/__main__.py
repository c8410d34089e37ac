from heidelneural.cli import main

main()
