"""From a student's program to a result for each exercise."""
