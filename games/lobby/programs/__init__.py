"""The directory of programs that people can challenge, and what each accepts."""
