"""The rules that come with Mao, one to a file. They import only what any pack can."""
