"""What a course is: its settings, topics, stubs and data."""
