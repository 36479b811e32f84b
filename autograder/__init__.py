"""The engine of mlcourse. It knows no topic; docs/architecture.md is its map."""
