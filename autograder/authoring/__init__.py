"""Starting points for instructors: a new topic, and a made-up class."""
