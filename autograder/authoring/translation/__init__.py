"""Keeping the catalogues and the translated lessons up to date with the English."""
