"""The six rules of the Fédération Française de Tarot, and three house rules: one plugin a file."""
