"""The student's loop: check, see what is next, get a hint, save, check again."""
