"""Rules made of data: when, if, then and who. docs/mao-rule-words.md is the reference."""
